using System;
using System.Globalization;
using System.Linq;

namespace Woundwork.Benchmarks
{
    /// <summary>
    /// With no argument, lists the rows. `ROW` measures one. `ROW RUNS` runs only Woundwork's side, for a profiler.
    /// </summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            Row[] rows = Rows.All().ToArray();
            if (arguments.Length == 0)
            {
                foreach (Row each in rows) Console.WriteLine(each.Name);
                return 0;
            }

            Row row = rows.FirstOrDefault(each => each.Name == arguments[0]);
            int runs = 0;
            if (row == null || (arguments.Length > 1 && !(int.TryParse(arguments[1], out runs) && runs > 0)))
            {
                Console.Error.WriteLine("Give a row, and perhaps a number of runs. With no argument, rows are listed.");
                return 2;
            }
            Console.WriteLine(runs == 0 ? row.Measure() : $"{row.Profile(runs) * 1e9:F1} ns each");
            return 0;
        }
    }
}
