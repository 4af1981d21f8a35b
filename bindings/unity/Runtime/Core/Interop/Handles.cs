namespace Woundwork.Interop
{
    internal struct WwRules { public ulong id; }

    internal struct WwWorld { public ulong id; }

    internal struct WwEntity { public ulong id; }

    internal struct WwInstance { public ulong id; }

    internal struct WwSubscription { public ulong id; }
}
