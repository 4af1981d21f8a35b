using System;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using Woundwork;

// Only Mono has AppDomains, which Unity unloads to reload scripts. A dangling callback often appears to work, so these
// count calls in native memory, and ask the library itself what is left.

internal sealed class AppDomains
{
    public void NoCallbackIsLeftAfterAnUnload()
    {
        IntPtr memory = Marshal.AllocHGlobal(3 * sizeof(long));
        for (int reload = 0; reload < 2; reload++)
        {
            Marshal.Copy(new long[3], 0, memory, 3);
            AppDomain domain = AppDomain.CreateDomain("scripts");
            domain.SetData("memory", memory.ToInt64());
            Check.Equal(0,
                domain.ExecuteAssembly(Assembly.GetExecutingAssembly().Location, new[] { nameof(InsideADomain) }));
            long world = Marshal.ReadInt64(memory, Raw.World);
            Check.Equal((0, 1L), (Raw.ww_world_tick(world, 1), Marshal.ReadInt64(memory, Raw.Hits)));
            Raw.Warn();
            Check.Equal(1, Marshal.ReadInt64(memory, Raw.Warnings));

            AppDomain.Unload(domain);
            Check.Collect();
            Raw.Warn();
            Check.Equal((int)ResultCode.InvalidHandle, Raw.ww_world_tick(world, 1));
            Check.Equal((1L, 1L), (Marshal.ReadInt64(memory, Raw.Hits), Marshal.ReadInt64(memory, Raw.Warnings)));
        }
        Marshal.FreeHGlobal(memory);
    }
}

internal sealed class InsideADomain
{
    public void LeavesAWorldRunning()
    {
        var memory = (IntPtr)(long)AppDomain.CurrentDomain.GetData("memory");
        void Count(int place) => Marshal.WriteInt64(memory, place, Marshal.ReadInt64(memory, place) + 1);
        var world = new World(
            "{\"statuses\": {\"a\": {\"stacking\": \"ignore\", \"tick\": {\"interval\": 1, \"damage\": 1}}}}");
        world.Spawn().ApplyStatus(world.Find<StatusId>("a"));
        world.DamageResolution += _ => Count(Raw.Hits);
        Library.OnWarning = _ => Count(Raw.Warnings);

        // This runs after the wrapper's own handler, while a callback that was left would still work and be counted.
        AppDomain.CurrentDomain.DomainUnload += (sender, arguments) => Raw.Warn();
        object handle = typeof(World).GetField("handle", BindingFlags.Instance | BindingFlags.NonPublic)
            .GetValue(world);
        Marshal.StructureToPtr(handle, memory + Raw.World, false);
        Check.True(Marshal.ReadInt64(memory, Raw.World) != 0);
    }
}

internal static class Raw
{
    public const int World = 0, Hits = 8, Warnings = 16;

    [DllImport("woundwork")]
    public static extern int ww_world_tick(long world, double seconds);

    public static void Warn()
    {
        byte[] odd = Encoding.UTF8.GetBytes("{\"statuses\": {\"a\": {\"stacking\": \"ignore\", \"max_stacks\": 2}}}");
        Check.Equal((0, 0),
            (ww_rules_create(IntPtr.Zero, odd, (IntPtr)odd.Length, out long rules), ww_rules_destroy(rules)));
    }

    [DllImport("woundwork")]
    private static extern int ww_rules_create(IntPtr file, byte[] contents, IntPtr length, out long rules);

    [DllImport("woundwork")]
    private static extern int ww_rules_destroy(long rules);
}
