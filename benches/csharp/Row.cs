using System.Linq;

namespace Woundwork.Benchmarks
{
    /// <summary>One figure of the report.</summary>
    internal abstract class Row
    {
        private readonly string section, title;

        protected Row(string section, string name, string title) =>
            (this.section, Name, this.title) = (section, name, title);

        public string Name { get; }

        /// <summary>Gives a line of JSON, which xtask reads as a `Figure`.</summary>
        public abstract string Measure();

        protected string Figure(double[] quartiles, string more = "") =>
            ($"{{`name`: `{Name}`, `quartiles`: [{string.Join(", ", quartiles.Select(value => $"{value:G4}"))}], " +
                $"{more}`section`: `{section}`, `title`: `{title}`}}").Replace('`', '"');
    }
}
