using System;

namespace Woundwork.Interop
{
    /// <summary>IL2CPP knows this attribute by its name, so an assembly with no engine can declare its own.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
