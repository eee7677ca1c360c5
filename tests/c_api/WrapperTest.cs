// Uses every wrapper, and then prints the hash of each preset that it is given.
using System;
using System.IO;
using System.Linq;
using Sandpit;

static class WrapperTest
{
    static void Expect(bool holds, string what)
    {
        if (!holds) throw new Exception("Not so: " + what);
    }

    static T Thrown<T>(Action action) where T : Exception
    {
        try { action(); } catch (T thrown) { return thrown; }
        throw new Exception("Nothing was thrown");
    }

    static void WholeWorld()
    {
        var world = World.Open("stealth", new Options { CellSize = 32, Origin = new Vec2(16, 16) });
        int thief = world.FindAgent("thief");
        Expect(world.FindAgent("nobody") == -1, "an unknown name is -1");
        world.TakeOver(thief, true);
        world.MoveAgent(thief, new Vec2(41 * 32 + 16, 23 * 32 + 16), new Vec2());
        world.Step();
        world.Use(thief);
        world.Step();
        Expect(world.TakeEvents().Any(one => one.Kind == EventKind.Take && one.Text == "key" && one.Agent == thief), "the key is taken");
        Expect(world.GetThings().Single(one => one.Name == "key").Carrier == thief, "it is carried");
        world.ReleaseBody(thief);

        AgentOptions options = world.DefaultAgent();
        options.Name = "Zoë";
        options.Position = new Vec2(80, 48);
        int zoe = world.Spawn(options);
        Expect(world.GetAgent(zoe).Name == "Zoë" && world.GetAgent(zoe).Speed == 96, "a spawned agent has its traits");
        Expect(world.GoTo(zoe, new Vec2(208, 48)) == Errand.UnderWay, "it sets out");
        world.Step(10);
        Expect(world.GetWish(zoe).X > 0 && world.GetRoute(zoe).Length > 0 && world.GetCone(zoe).Length > 2, "it walks and looks");
        world.Steer(zoe, new Vec2());
        world.Face(zoe, new Vec2(0, 2));
        world.Attack(zoe);
        world.SetHealth(zoe, 40);
        world.SetProperty("Zoë", "team", 3);
        AgentInfo info = world.GetAgents().Last();
        Expect(info.Facing.Y == 1 && info.Health == 40 && info.Team == 3 && world.GetSightings(zoe).Length == 0, "it has been changed");
        world.SetParameter("caution", 2);
        Expect(world.GetParameter("caution").Number == 2 && world.GetMetric("agents") == 6, "parameters and metrics");
        world.SetDoor("vault", DoorState.Open);
        world.MakeNoise(new Vec2(80, 80), 64);
        world.Apply("{\"type\": \"point\", \"name\": \"here\", \"at\": [1, 1]}");
        world.Reload();

        foreach (byte[] bytes in new[] { world.Snapshot(), world.Save() })
        {
            world.Restore(bytes);
            world.Step(30);
            ulong hash = world.Hash;
            world.RemoveAgent(zoe);
            world.Restore(bytes);
            world.Step(30);
            Expect(world.Hash == hash && world.Tick == 42, "a rollback goes on bit for bit");
        }
        Expect(Thrown<SandpitException>(() => world.Restore(new byte[9])).Status == Status.BadInput, "damage is refused");
        Expect(Thrown<SandpitException>(() => world.GetPosition(99)).Message.Contains("no agent 99"), "a stale id is refused");
        world.Dispose();
        world.Dispose();
        Thrown<ObjectDisposedException>(() => world.Step());
        Expect(Thrown<SandpitException>(() => World.Open("nö.json")).Message.Contains("nö.json"), "a missing file is named");
    }

    static void Paths()
    {
        Thrown<ArgumentException>(() => World.OpenMap(3, 3, new byte[8]));
        using (var world = World.OpenMap(3, 3, new byte[] { 1, 0, 1, 1, 0, 1, 1, 1, 1 }))
        {
            Sandpit.Path path = world.FindPath(new Vec2(0, 0), new Vec2(2, 0));
            Expect(path.Outcome == PathOutcome.Found && path.Points.Length == 7 && path.Cost == 6, "the path goes round");
            world.SetCell(1, 0, 1);
            int search = world.BeginPath(new Vec2(0, 0), new Vec2(2, 0), new PathOptions { Method = PathMethod.Navmesh, Radius = 0.2 });
            do path = world.ContinuePath(search, 1); while (path.Outcome == PathOutcome.Searching);
            Expect(path.Points.Length == 2 && world.IsLineClear(path.Points[0], path.Points[1]), "and then straight");
            world.CancelPath(world.BeginPath(new Vec2(), new Vec2()));
            world.SetMap(2, 1, new byte[] { 4, 0 });
            Expect(world.Width == 2 && world.Height == 1 && world.GetCell(0, 0) == 4, "the map is new");
            world.SetMap(3, 1, new byte[] { 1, 0, 1 });
            world.Apply("{\"type\": \"link\", \"from\": [0, 0], \"to\": [2, 0], \"kind\": \"lift\"}");
            Expect(world.FindPath(new Vec2(0, 0), new Vec2(2, 0)).Outcome == PathOutcome.Found, "a link leads there");
            path = world.FindPath(new Vec2(0, 0), new Vec2(2, 0), new PathOptions { BarredLinks = "lift" });
            Expect(path.Outcome == PathOutcome.Unreachable, "unless it is barred");
            int rider = world.Spawn(world.DefaultAgent());
            Expect(world.GetCrossing(rider) == null, "the rider is on no link yet");
            world.GoTo(rider, new Vec2(2, 0));
            world.Step(10);
            Crossing crossing = world.GetCrossing(rider).Value;
            Expect(crossing.Kind == "lift" && crossing.To.X == 2 && crossing.Progress > 0, "and then in the lift");
        }
    }

    static void Brains()
    {
        string calls = "";
        var aim = new Leaf("Aim", call =>
        {
            if (call.Ports[0].Z < 0) throw new InvalidOperationException("underground");
            call.World.SetKey(call.Agent, call.Keys[1], "höhe " + call.Ports[0].Z);
            return Result.Running;
        })
        {
            Halt = call => calls += "halt",
            Ports = { new Port("at", ValueKind.Point3D, "{target}"), new Port("into", ValueKind.Key, "said") },
        };
        string tree = "{\"format\": \"sandpit.tree\", \"version\": 1, \"root\": {\"type\": \"Aim\", \"params\": {\"att\": 1}}}";
        var options = new Options { Leaves = { aim }, Texts = new[] { tree }, Log = (level, line) => calls += level };
        using (var world = World.OpenBrains(new[] { "Gun.json" }, options))
        {
            int gun = world.AddBrain("gun");
            world.SetKey(gun, "target", Value.Of(1, 2, 3));
            GC.Collect();
            Expect(world.Think(gun, 0.1) == Result.Running && world.GetKey(gun, "said").Text == "höhe 3", "the leaf has its ports");
            Expect(world.Explain(gun).Contains("Aim"), "it says why");
            byte[] saved = world.SaveBrain(gun);
            world.SetKey(gun, "target", Value.Of(0, 0, -1));
            Expect(Thrown<InvalidOperationException>(() => world.ThinkAll(0.1)).Message == "underground", "a leaf's exception comes out");
            world.RestoreBrain(gun, saved);
            world.RemoveAgent(gun);
            Expect(calls == "Warninghalt", "the log and the halt are heard");
        }
        string models = System.IO.Path.Combine(AppDomain.CurrentDomain.BaseDirectory, "leaves.xml");
        World.ExportLeaves(new[] { aim }, models);
        Expect(File.ReadAllText(models).Contains("point3d"), "the leaf is exported");
    }

    static void Main(string[] presets)
    {
        WholeWorld();
        Paths();
        Brains();
        foreach (string preset in presets)
        {
            using (var world = World.Open(preset))
            {
                world.Step(300);
                Console.WriteLine(world.Hash.ToString("x16"));
            }
        }
    }
}
