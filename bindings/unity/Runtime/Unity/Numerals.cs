using System;
using System.Globalization;

namespace Woundwork.Unity
{
    /// <summary>
    /// Whole numbers as text. Those below 10,000 are kept, so that showing them again makes no garbage.
    /// </summary>
    internal static class Numerals
    {
        private static readonly string[] Known = new string[10_000];

        public static string RoundedUp(double value)
        {
            long whole = (long)Math.Ceiling(value);
            if (whole < 0 || whole >= Known.Length) return whole.ToString(CultureInfo.InvariantCulture);
            return Known[whole] ??= whole.ToString(CultureInfo.InvariantCulture);
        }
    }
}
