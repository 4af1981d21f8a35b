using System;

namespace Woundwork.Unity
{
    /// <summary>Reads an entity's status instances into a buffer that it keeps.</summary>
    internal struct StatusList
    {
        private StatusSummary[] buffer;

        public Span<StatusSummary> Of(Entity entity)
        {
            // A buffer that is too short is an error in the library, and so far slower than one that fits.
            buffer ??= new StatusSummary[4];
            int count;
            while ((count = entity.GetStatuses(buffer)) > buffer.Length) buffer = new StatusSummary[2 * count];
            return buffer.AsSpan(0, count);
        }
    }
}
