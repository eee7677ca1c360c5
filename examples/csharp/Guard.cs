// The tutorial's guard, from C#. After tools/runtime.sh, in the project's folder:
//   mcs -out:guard.exe bindings/csharp/Sandpit.cs examples/csharp/Guard.cs
//   LD_LIBRARY_PATH=build-runtime mono guard.exe examples/playground/guard.json
using System;
using Sandpit;

static class Guard
{
    const int TicksPerSecond = 60;

    static void Main(string[] arguments)
    {
        using (World world = World.Open(arguments[0], new Options { Restart = true, Watch = true }))
        {
            int guard = world.FindAgent("guard");
            int player = world.FindAgent("intruder");
            var at = new Vec2(24, 7);
            var velocity = new Vec2(-1, 0);
            for (int frame = 0; frame < 8 * TicksPerSecond; ++frame)
            {
                at.X += velocity.X / TicksPerSecond;
                world.MoveAgent(player, at, velocity);
                world.Step();
                foreach (WorldEvent happened in world.TakeEvents())
                {
                    if (happened.Kind == EventKind.Noticed && happened.Agent == guard) Console.WriteLine("Seen!");
                }
                if (frame % TicksPerSecond == 0) Console.WriteLine(world.Explain(guard));
            }
        }
    }
}
