// What the guard is tested on: an interface, a version that only adds to it, and one that changes each of its members.
namespace Original
{
    public enum Color { Red = 1 }
    public interface IShape { }
    public class Thing
    {
        public int field;
        public int Property { set { } }
        public void Removed() { }
        public void Hidden() { }
        public void Typed(int amount) { }
        public void Named(int amount) { }
        public void Optional(int amount = 1) { }
        public int Returns() => 0;
        protected virtual void Overridden() { }
    }
}

namespace Added
{
    public enum Color { Red = 1, Green }
    public interface IShape { }
    public struct Other { }
    public class Thing : IShape
    {
        public int field, another;
        public int Property { get; set; }
        public void Removed() { }
        public void Hidden() { }
        public void Typed(double amount) { }
        public void Typed(int amount) { }
        public void Named(int amount) { }
        public void Optional(int amount = 1) { }
        public int Returns() => 1;
        protected virtual void Overridden() { }
    }
}

namespace Changed
{
    public enum Color : byte { Red = 2 }
    public abstract class IShape { public abstract void Draw(); }
    public abstract class Thing
    {
        public readonly int field;
        public int Property { get; }
        internal void Hidden() { }
        public void Typed(long amount) { }
        public void Named(int size) { }
        public void Optional(int amount = 2) { }
        public long Returns() => 0;
        protected void Overridden() { }
    }
}
