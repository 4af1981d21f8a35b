namespace Woundwork
{
    /// <summary>
    /// The id of a name in the rules, from <see cref="World.Find{T}"/>. It holds in all worlds that share those rules
    /// until one reloads, and in that one if the name is kept.
    /// </summary>
    public interface IId
    {
        NameKind Kind { get; }

        /// <summary>From 1; 0 is none.</summary>
        uint Value { get; }
    }
}
