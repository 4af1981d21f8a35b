using System;
using System.Collections.Generic;
using System.Linq;

internal static class Check
{
    public static void True(bool condition, string what = "the condition")
    {
        if (!condition) throw new InvalidOperationException($"Expected {what}.");
    }

    public static void False(bool condition) => True(!condition, "the opposite");

    public static void Equal<T>(T expected, T actual) =>
        True(EqualityComparer<T>.Default.Equals(expected, actual), $"{expected}, but got {actual}");

    public static void Near(double expected, double actual, double margin = 1e-4) =>
        True(Math.Abs(expected - actual) <= margin, $"{expected}, but got {actual}");

    /// <summary>Compares the items' texts, joined by commas.</summary>
    public static void Items<T>(string expected, IEnumerable<T> actual) => Equal(expected, string.Join(", ", actual));

    public static void Has(string text, params string[] parts) =>
        True(parts.All(text.Contains), $"\"{string.Join("\" and \"", parts)}\" in \"{text}\"");

    public static T Throws<T>(Action action, params string[] parts) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            Has(error.Message, parts);
            return error;
        }
        throw new InvalidOperationException($"Expected {typeof(T).Name}.");
    }

    /// <summary>The bytes that rounds of work allocate, once as many have warmed it up.</summary>
    public static long Garbage(Action work, int rounds = 200)
    {
        long before = 0;
        for (int round = -rounds; round < rounds; round++)
        {
            if (round == 0) before = GC.GetAllocatedBytesForCurrentThread();
            work();
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    public static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GC.Collect();
    }
}
