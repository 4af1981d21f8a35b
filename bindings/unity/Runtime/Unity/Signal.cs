using System;
using UnityEngine;
using UnityEngine.Events;

namespace Woundwork.Unity
{
    /// <summary>
    /// Raises C# events and UnityEvents so that a listener which throws is logged, and the rest go on.
    /// </summary>
    internal static class Signal
    {
        public static void Raise<T>(this ref Listeners<Action<T>> listeners, in T argument, UnityEvent<T> twin = null)
        {
            listeners.Call((listener, value) => listener(value), argument);
            Raise(twin, argument);
        }

        public static void Raise<T>(UnityEvent<T> unityEvent, in T argument)
        {
            try
            {
                unityEvent?.Invoke(argument);
            }
            catch (Exception exception)
            {
                Debug.LogException(exception);
            }
        }
    }
}
