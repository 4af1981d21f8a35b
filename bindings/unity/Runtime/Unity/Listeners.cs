using System;
using UnityEngine;

namespace Woundwork.Unity
{
    /// <summary>
    /// A list of things to call. Unlike a multicast delegate, it goes on after one throws, and makes no garbage.
    /// It may change during a call: one that is added waits for the next, and one that is removed is not called.
    /// </summary>
    internal struct Listeners<T> where T : class
    {
        private T[] items;
        private int count, depth;
        private bool hasGaps;

        public void Add(T item)
        {
            if (item == null) return;
            if (items == null || count == items.Length) Array.Resize(ref items, Math.Max(2, 2 * count));
            items[count++] = item;
        }

        public void Remove(T item)
        {
            for (int i = count - 1; i >= 0; i--)
            {
                if (items[i] == null || !items[i].Equals(item)) continue;
                items[i] = null;
                hasGaps = true;
                CloseGaps();
                return;
            }
        }

        public void Call<TArgument>(Action<T, TArgument> call, in TArgument argument)
        {
            depth++;
            for (int i = 0, end = count; i < end; i++)
            {
                try
                {
                    if (items[i] != null) call(items[i], argument);
                }
                catch (Exception exception)
                {
                    Debug.LogException(exception);
                }
            }
            depth--;
            CloseGaps();
        }

        private void CloseGaps()
        {
            if (!hasGaps || depth > 0) return;
            int kept = 0;
            for (int i = 0; i < count; i++)
            {
                if (items[i] != null) items[kept++] = items[i];
            }
            Array.Clear(items, kept, count - kept);
            count = kept;
            hasGaps = false;
        }
    }
}
