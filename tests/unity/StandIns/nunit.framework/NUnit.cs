using System;

namespace NUnit.Framework
{
    public class TestAttribute : Attribute
    {
    }

    public class Assert
    {
        public static void AreEqual(double expected, double actual, double delta)
        {
            if (!(Math.Abs(expected - actual) <= delta)) throw new InvalidOperationException($"Expected {expected}, but got {actual}.");
        }
    }
}
