using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Woundwork.Unity
{
    public sealed partial class CombatWorld
    {
        private static readonly HashSet<string> Reported = new HashSet<string>();

        private readonly Dictionary<NameKind, object> idsByKind = new Dictionary<NameKind, object>();

        /// <summary>Every name is then unknown, and saying so would bury the one message that matters.</summary>
        private bool hasBadRules;

        internal StatId MaxHealth { get; private set; }
        internal StatId MoveSpeed { get; private set; }
        internal TagId Move { get; private set; }

        /// <summary>"action" and the tags below it.</summary>
        internal TagId[] Actions { get; private set; }

        /// <summary>
        /// The id of a name, from a cache. An empty name gives none. So does one that the rules lack, which is logged
        /// once, with the context as the object to blame.
        /// </summary>
        public T Id<T>(string name, Object context = null) where T : unmanaged, IId
        {
            if (string.IsNullOrEmpty(name) || !IsUsable) return default;
            T id = default;
            if (!idsByKind.TryGetValue(id.Kind, out object cache))
            {
                idsByKind[id.Kind] = cache = new Dictionary<string, T>();
            }
            var ids = (Dictionary<string, T>)cache;
            if (ids.TryGetValue(name, out id)) return id;
            try
            {
                id = Core.Find<T>(name);
            }
            catch (WoundworkException error)
            {
                if (!hasBadRules) Report(error.Message, context);
            }
            return ids[name] = id;
        }

        /// <summary>Logs an error, unless the same one has been logged since play started.</summary>
        internal static void Report(string message, Object context)
        {
            if (Reported.Add(message)) Debug.LogError($"Woundwork: {message}", context);
        }

        /// <summary>A reload raises notifications, and by then any of these may be gone.</summary>
        private void ForgetNames()
        {
            idsByKind.Clear();
            Actions = System.Array.Empty<TagId>();
        }

        private void ReadRules()
        {
            if (!IsUsable) return;
            MaxHealth = Core.Find<StatId>("max_health");
            MoveSpeed = Core.Find<StatId>("move_speed");
            Move = Core.Find<TagId>("action.move");
            TagId action = Core.Find<TagId>("action");
            Actions = Core.ListNames(NameKind.Tag).Select(Core.Find<TagId>).Where(tag => Core.TagMatches(tag, action))
                .ToArray();
        }
    }
}
