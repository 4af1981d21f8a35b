using System;
using System.Linq;
using StandIns;

namespace UnityEngine.LowLevel
{
    public struct PlayerLoopSystem
    {
        public Type type;
        public PlayerLoopSystem[] subSystemList;
        public UpdateFunction updateDelegate;

        public delegate void UpdateFunction();
    }

    public class PlayerLoop
    {
        public static PlayerLoopSystem GetCurrentPlayerLoop() => Copy(Engine.Loop);
        public static void SetPlayerLoop(PlayerLoopSystem loop) => Engine.Loop = Copy(loop);

        private static PlayerLoopSystem Copy(PlayerLoopSystem system)
        {
            system.subSystemList = system.subSystemList?.Select(Copy).ToArray();
            return system;
        }
    }
}

namespace UnityEngine.PlayerLoop
{
    public struct FixedUpdate
    {
    }

    public struct Update
    {
    }

    public struct PreLateUpdate
    {
    }
}
