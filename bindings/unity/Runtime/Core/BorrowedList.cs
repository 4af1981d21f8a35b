using System;
using Woundwork.Interop;

namespace Woundwork
{
    /// <summary>
    /// A list inside a notification. It can be read on the handler's thread until the handler returns, or until the
    /// next drain. After that, reading an item throws.
    /// </summary>
    public readonly unsafe struct BorrowedList<T> where T : unmanaged
    {
        private readonly IntPtr first;
        private readonly Ticket ticket;

        internal BorrowedList(void* first, uint count, Ticket ticket)
        {
            this.first = (IntPtr)first;
            this.ticket = ticket;
            Count = (int)count;
        }

        public int Count { get; }

        public T this[int index]
        {
            get
            {
                if ((uint)index >= (uint)Count) throw new ArgumentOutOfRangeException(nameof(index));
                ticket.Check();
                return ((T*)first)[index];
            }
        }

        public T[] ToArray()
        {
            var items = new T[Count];
            for (int i = 0; i < items.Length; i++) items[i] = this[i];
            return items;
        }

        public Enumerator GetEnumerator() => new Enumerator(this);

        public struct Enumerator
        {
            private readonly BorrowedList<T> list;
            private int next;

            internal Enumerator(BorrowedList<T> list) : this() => this.list = list;

            public T Current => list[next - 1];

            public bool MoveNext() => next++ < list.Count;
        }
    }
}
