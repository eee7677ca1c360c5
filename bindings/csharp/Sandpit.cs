// Safe wrappers for sandpit's C API, whose reference is docs/c-api.md. MIT licence.
// It needs no unsafe code, and keeps to C# 7 and .NET Standard 2.0. Its callbacks are static, as IL2CPP needs.
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Sandpit
{
    public enum Status { Ok, BadHandle, BadInput, ScriptError, Busy, InternalError }
    public enum Result { Failure, Success, Running }
    public enum LogLevel { Info, Warning, Error }
    public enum ValueKind { Nothing, Flag, Number, Point, Point3D, Text, Agent, List, Key }
    public enum PathMethod { AStar, Jps, JpsPlus, Theta, Navmesh }
    public enum PathOutcome { Found, Nearest, Unreachable, StartBlocked, GoalBlocked, Searching }
    public enum Errand { None, UnderWay, Arrived, NoRoute }
    public enum ThingKind { Point, Route, Zone, Door, Item }
    public enum DoorState { Open, Shut, Locked }
    public enum EventKind { Attack, Tag, Death, Take, Drop, Door, Signal, Spawned, Removed, Noticed, Lost, Heard, Said, Put, Over, Reloaded, Arrived, LinkEntered, LinkLeft }

    /// <summary>A call that sandpit has refused. It has changed nothing.</summary>
    public sealed class SandpitException : Exception
    {
        public readonly Status Status;

        internal SandpitException(Status status) : base(Utf8.Read(Native.sandpit_error())) { Status = status; }
    }

    /// <summary>A point or a velocity, in your game's units.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec2
    {
        public double X, Y;

        public Vec2(double x, double y) { X = x; Y = y; }
        public override string ToString() { return "(" + X + ", " + Y + ")"; }
    }

    /// <summary>What a key, a port, a parameter or a property holds. A list's text is a JSON array.</summary>
    public struct Value
    {
        public ValueKind Kind;
        public double Number, X, Y, Z;
        public string Text;

        public bool Flag { get { return Number != 0; } }
        public int Agent { get { return (int)Number; } }
        public Vec2 Point { get { return new Vec2(X, Y); } }

        public static implicit operator Value(bool flag) { return new Value { Kind = ValueKind.Flag, Number = flag ? 1 : 0 }; }
        public static implicit operator Value(double number) { return new Value { Kind = ValueKind.Number, Number = number }; }
        public static implicit operator Value(Vec2 point) { return new Value { Kind = ValueKind.Point, X = point.X, Y = point.Y }; }
        public static implicit operator Value(string text) { return new Value { Kind = text == null ? ValueKind.Nothing : ValueKind.Text, Text = text }; }
        public static Value Of(double x, double y, double z) { return new Value { Kind = ValueKind.Point3D, X = x, Y = y, Z = z }; }
        public static Value OfAgent(int agent) { return new Value { Kind = ValueKind.Agent, Number = agent }; }
        public static Value OfList(string json) { return new Value { Kind = ValueKind.List, Text = json }; }
    }

    /// <summary>A parameter of a leaf. Without a default, every node must give it a value.</summary>
    public sealed class Port
    {
        public readonly string Name, Help;
        public readonly ValueKind Kind;
        public readonly Value Default;

        public Port(string name, ValueKind kind, Value defaultValue = default(Value), string help = null)
        {
            Name = name;
            Kind = kind;
            Default = defaultValue;
            Help = help;
        }
    }

    /// <summary>What a leaf is given. Its arrays are used again for the next call.</summary>
    public struct Call
    {
        public World World;
        public int Agent;
        public bool HasJustStarted;
        /// <summary>Since the leaf started.</summary>
        public double Seconds;
        public Value[] Ports;
        /// <summary>For each port of the kind Key, the key to read and write.</summary>
        public string[] Keys;
    }

    /// <summary>A leaf of your own. If it throws, it fails, and the exception comes out of the call that ran it.</summary>
    public sealed class Leaf
    {
        public readonly string Name;
        public readonly Func<Call, Result> Tick;
        public readonly List<Port> Ports = new List<Port>();
        public Action<Call> Halt;
        public bool IsCondition;

        public Leaf(string name, Func<Call, Result> tick) { Name = name; Tick = tick; }
    }

    /// <summary>How to open a world. The fields are those of sandpit_options.</summary>
    public sealed class Options
    {
        public double CellSize = 1;
        public Vec2 Origin;
        public bool YIsUp, Restart, Watch;
        public ulong Seed;
        public string Record;
        /// <summary>The content of each file, if you have read them yourself, as from a TextAsset.</summary>
        public string[] Texts;
        public Action<LogLevel, string> Log;
        public readonly List<Leaf> Leaves = new List<Leaf>();
    }

    public struct PathOptions
    {
        public PathMethod Method;
        public double Radius;
        public bool Nearest, NoDiagonals;
        /// <summary>The kinds of link that the path may not take, such as "ladder, drop".</summary>
        public string BarredLinks;
    }

    public struct Path
    {
        public PathOutcome Outcome;
        public Vec2[] Points;
        public double Cost;
    }

    /// <summary>An agent to spawn. Start from World.DefaultAgent.</summary>
    public struct AgentOptions
    {
        public string Name, Tree;
        public Vec2 Position, Facing;
        public int Team;
        public double Radius, Speed, Sight, Hearing, Fov, Notice, Health;
    }

    public struct AgentInfo
    {
        public int Id, Team;
        public string Name, Tree, Leaf, State, Says;
        public Vec2 Position, Velocity, Facing;
        public double Radius, Speed, Health, Awareness;
        public Errand Errand;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Sighting
    {
        public int Agent;
        public Vec2 Position, Velocity;
        public double SecondsAgo;
    }

    public struct Thing
    {
        public ThingKind Kind;
        public string Name;
        public Vec2 Centre, Size;
        public DoorState DoorState;
        public int Carrier;
    }

    public struct Crossing
    {
        public string Kind;
        public Vec2 From, To;
        public double Seconds, Progress;
    }

    public struct WorldEvent
    {
        public EventKind Kind;
        public int Agent, Other;
        public long Tick;
        public Vec2 Position;
        public string Text;
    }

    /// <summary>
    /// A whole scene, a map alone or brains alone, for one thread at a time. Each method is the C function of its name.
    /// Dispose of it when you have done.
    /// </summary>
    public sealed class World : IDisposable
    {
        delegate IntPtr Opener(ref Native.Options options, Arena arena);
        delegate UIntPtr Saver(byte[] buffer, UIntPtr size);

        IntPtr handle;
        Callbacks callbacks;

        World() { }
        ~World() { Close(); }

        public static string Version { get { return Utf8.Read(Native.sandpit_version()); } }

        public static World Open(string sceneFile, Options options = null)
        {
            return OpenWith(options, 1, (ref Native.Options given, Arena arena) => Native.sandpit_open(Utf8.Bytes(sceneFile), ref given));
        }

        public static World OpenMap(int width, int height, byte[] cells, Options options = null)
        {
            CheckSize(width, height, cells);
            return OpenWith(options, 0, (ref Native.Options given, Arena arena) => Native.sandpit_open_map(width, height, cells, ref given));
        }

        public static World OpenBrains(string[] treeFiles, Options options = null)
        {
            return OpenWith(options, treeFiles.Length,
                (ref Native.Options given, Arena arena) => Native.sandpit_open_brains(arena.Texts(treeFiles), treeFiles.Length, ref given));
        }

        public static void ExportLeaves(IList<Leaf> leaves, string xmlFile)
        {
            using (var arena = new Arena())
                Throw(Native.sandpit_export_leaves(Callbacks.Declare(leaves, null, arena), leaves.Count, Utf8.Bytes(xmlFile)));
        }

        public void Dispose()
        {
            Close();
            if (handle != IntPtr.Zero) throw new InvalidOperationException("A world cannot be closed from its own callback.");
            GC.SuppressFinalize(this);
        }

        public void Reload() { Check(Native.sandpit_reload(Handle)); }
        public void Step(int ticks = 1) { Check(Native.sandpit_step(Handle, ticks)); }
        public long Tick { get { return Kept(Native.sandpit_tick(Handle)); } }
        public ulong Hash { get { return Kept(Native.sandpit_hash(Handle)); } }

        /// <summary>For a rollback: quick, and only for this version of the library.</summary>
        public byte[] Snapshot() { return Saved((buffer, size) => Native.sandpit_snapshot(Handle, buffer, size)); }
        /// <summary>The same into a buffer that you use again, which grows if need be. It returns the size.</summary>
        public int Snapshot(ref byte[] buffer)
        {
            int size = SizeFrom(Native.sandpit_snapshot(Handle, null, UIntPtr.Zero));
            if (buffer == null || buffer.Length < size) buffer = new byte[size + size / 2];
            return SizeFrom(Native.sandpit_snapshot(Handle, buffer, (UIntPtr)buffer.Length));
        }
        /// <summary>For a saved game: every later version of the library can restore it.</summary>
        public byte[] Save() { return Saved((buffer, size) => Native.sandpit_save(Handle, buffer, size)); }
        public void Restore(byte[] bytes) { Restore(bytes, bytes.Length); }
        public void Restore(byte[] bytes, int size)
        {
            if (size < 0 || size > bytes.Length) throw new ArgumentOutOfRangeException(nameof(size));
            Check(Native.sandpit_restore(Handle, bytes, (UIntPtr)size));
        }

        public int AddBrain(string name = null, string tree = null) { return Counted(Native.sandpit_add_brain(Handle, Utf8.Bytes(name), Utf8.Bytes(tree))); }
        public Result Think(int agent, double seconds)
        {
            Result result;
            Check(Native.sandpit_think(Handle, agent, seconds, out result));
            return result;
        }
        public void ThinkAll(double seconds) { Think(Native.Everyone, seconds); }
        public byte[] SaveBrain(int agent) { return Saved((buffer, size) => Native.sandpit_save_brain(Handle, agent, buffer, size)); }
        public void RestoreBrain(int agent, byte[] bytes) { Check(Native.sandpit_restore_brain(Handle, agent, bytes, (UIntPtr)bytes.Length)); }

        public void SetKey(int agent, string key, Value value)
        {
            using (var arena = new Arena()) Check(Native.sandpit_set_key(Handle, agent, Utf8.Bytes(key), arena.Value(value)));
        }
        public Value GetKey(int agent, string key)
        {
            Native.Value value;
            Check(Native.sandpit_get_key(Handle, agent, Utf8.Bytes(key), out value));
            return Kept(value.Copy());
        }

        public int Width { get { return MapSize()[0]; } }
        public int Height { get { return MapSize()[1]; } }
        public int GetCell(int column, int row) { return Counted(Native.sandpit_get_cell(Handle, column, row)); }
        public void SetCell(int column, int row, int terrain) { Check(Native.sandpit_set_cell(Handle, column, row, terrain)); }
        public void SetMap(int width, int height, byte[] cells)
        {
            CheckSize(width, height, cells);
            Check(Native.sandpit_set_map(Handle, width, height, cells));
        }
        public bool IsLineClear(Vec2 from, Vec2 to) { return Counted(Native.sandpit_is_line_clear(Handle, from, to)) != 0; }

        public Path FindPath(Vec2 from, Vec2 to, PathOptions options = default(PathOptions))
        {
            using (var arena = new Arena())
            {
                var given = new Native.PathOptions(options, arena);
                Native.Path path;
                Check(Native.sandpit_find_path(Handle, from, to, ref given, out path));
                return Kept(path.Copy());
            }
        }
        public int BeginPath(Vec2 from, Vec2 to, PathOptions options = default(PathOptions))
        {
            using (var arena = new Arena())
            {
                var given = new Native.PathOptions(options, arena);
                return Counted(Native.sandpit_begin_path(Handle, from, to, ref given));
            }
        }
        public Path ContinuePath(int search, int expansions)
        {
            Native.Path path;
            Check(Native.sandpit_continue_path(Handle, search, expansions, out path));
            return Kept(path.Copy());
        }
        public void CancelPath(int search) { Check(Native.sandpit_cancel_path(Handle, search)); }

        /// <summary>Its id, or -1 if there is none.</summary>
        public int FindAgent(string name) { return Kept(Native.sandpit_find_agent(Handle, Utf8.Bytes(name))); }
        public AgentOptions DefaultAgent()
        {
            Native.AgentOptions agent;
            Check(Native.sandpit_default_agent(Handle, out agent));
            return agent.Copy();
        }
        public int Spawn(AgentOptions agent)
        {
            using (var arena = new Arena())
            {
                var given = new Native.AgentOptions(agent, arena);
                return Counted(Native.sandpit_spawn(Handle, ref given));
            }
        }
        public void RemoveAgent(int agent) { Check(Native.sandpit_remove_agent(Handle, agent)); }
        public Vec2 GetPosition(int agent) { return Known(Native.sandpit_agent_position(Handle, agent)); }
        public AgentInfo GetAgent(int agent)
        {
            Native.AgentInfo info;
            Check(Native.sandpit_get_agent(Handle, agent, out info));
            return Kept(info.Copy());
        }
        public AgentInfo[] GetAgents()
        {
            return Kept(Array.ConvertAll(Listed<Native.AgentInfo>((items, room) => Native.sandpit_list_agents(Handle, items, room)), one => one.Copy()));
        }
        public Sighting[] GetSightings(int agent) { return Listed<Sighting>((items, room) => Native.sandpit_list_sightings(Handle, agent, items, room)); }
        public Vec2[] GetCone(int agent) { return Listed<Vec2>((items, room) => Native.sandpit_list_cone(Handle, agent, items, room)); }
        public Vec2[] GetRoute(int agent) { return Listed<Vec2>((items, room) => Native.sandpit_list_route(Handle, agent, items, room)); }
        /// <summary>Null unless the agent is on a link.</summary>
        public Crossing? GetCrossing(int agent)
        {
            Native.Crossing crossing;
            if (Counted(Native.sandpit_get_crossing(Handle, agent, out crossing)) == 0) return null;
            return Kept(crossing.Copy());
        }
        public string Explain(int agent)
        {
            string sentence = Kept(Utf8.Read(Native.sandpit_explain(Handle, agent)));
            if (sentence == null) throw new SandpitException(Status.BadInput);
            return sentence;
        }

        public void MoveAgent(int agent, Vec2 position, Vec2 velocity) { Check(Native.sandpit_move_agent(Handle, agent, position, velocity)); }
        public Vec2 GetWish(int agent) { return Known(Native.sandpit_agent_wish(Handle, agent)); }
        public void ReleaseBody(int agent) { Check(Native.sandpit_release_body(Handle, agent)); }
        public void TakeOver(int agent, bool isTaken = true) { Check(Native.sandpit_take_over(Handle, agent, isTaken ? 1 : 0)); }

        public Errand GoTo(int agent, Vec2 goal, double pace = 1) { return (Errand)Counted(Native.sandpit_go_to(Handle, agent, goal, pace)); }
        public void Steer(int agent, Vec2 velocity) { Check(Native.sandpit_steer(Handle, agent, velocity)); }
        public void Face(int agent, Vec2 direction) { Check(Native.sandpit_face(Handle, agent, direction)); }
        public void Use(int agent) { Check(Native.sandpit_use(Handle, agent)); }
        public void Attack(int agent) { Check(Native.sandpit_attack(Handle, agent)); }
        public void SetHealth(int agent, double health) { Check(Native.sandpit_set_health(Handle, agent, health)); }

        public Thing[] GetThings()
        {
            return Kept(Array.ConvertAll(Listed<Native.Thing>((items, room) => Native.sandpit_list_things(Handle, items, room)), one => one.Copy()));
        }
        public void SetDoor(string door, DoorState state) { Check(Native.sandpit_set_door(Handle, Utf8.Bytes(door), state)); }
        public void MakeNoise(Vec2 position, double range) { Check(Native.sandpit_make_noise(Handle, position, range)); }
        public void SetProperty(string thing, string property, Value value)
        {
            using (var arena = new Arena()) Check(Native.sandpit_set_property(Handle, Utf8.Bytes(thing), Utf8.Bytes(property), arena.Value(value)));
        }
        public void SetParameter(string name, Value value)
        {
            using (var arena = new Arena()) Check(Native.sandpit_set_parameter(Handle, Utf8.Bytes(name), arena.Value(value)));
        }
        public Value GetParameter(string name)
        {
            Native.Value value;
            Check(Native.sandpit_get_parameter(Handle, Utf8.Bytes(name), out value));
            return Kept(value.Copy());
        }
        public double GetMetric(string name)
        {
            double value;
            Check(Native.sandpit_get_metric(Handle, Utf8.Bytes(name), out value));
            return value;
        }
        public void Apply(string eventJson) { Check(Native.sandpit_apply(Handle, Utf8.Bytes(eventJson))); }

        /// <summary>The events that you have not read, oldest first.</summary>
        public IEnumerable<WorldEvent> TakeEvents()
        {
            Native.Event next;
            while (Native.sandpit_next_event(Handle, out next) != 0) yield return Kept(next.Copy());
        }

        IntPtr Handle
        {
            get
            {
                if (handle == IntPtr.Zero) throw new ObjectDisposedException(nameof(World));
                return handle;
            }
        }

        static World OpenWith(Options options, int fileCount, Opener open)
        {
            options = options ?? new Options();
            if (options.Texts != null && options.Texts.Length < fileCount) throw new ArgumentException("Texts needs one text for each file.");
            var world = new World();
            world.callbacks = new Callbacks(world, options);
            using (var arena = new Arena())
            {
                Native.Options given = world.callbacks.Describe(options, arena);
                world.handle = open(ref given, arena);
            }
            if (world.handle == IntPtr.Zero) throw new SandpitException(Status.BadInput);
            world.callbacks.Rethrow();
            return world;
        }

        static void CheckSize(int width, int height, byte[] cells)
        {
            if (cells.LongLength != (long)width * height) throw new ArgumentException("There must be a byte for each cell.", nameof(cells));
        }

        static void Throw(Status status)
        {
            if (status != Status.Ok) throw new SandpitException(status);
        }

        void Close()
        {
            Native.sandpit_close(handle);
            if (handle != IntPtr.Zero && Native.sandpit_tick(handle) >= 0) return;
            handle = IntPtr.Zero;
            if (callbacks != null) callbacks.Free();
        }

        // The finalizer must not close the world before what it has lent has been copied.
        T Kept<T>(T result)
        {
            GC.KeepAlive(this);
            return result;
        }

        void Check(Status status)
        {
            callbacks.Rethrow();
            Throw(Kept(status));
        }

        int Counted(int count)
        {
            Check(count >= 0 ? Status.Ok : Status.BadInput);
            return count;
        }

        Vec2 Known(Vec2 point)
        {
            Check(double.IsNaN(point.X) ? Status.BadInput : Status.Ok);
            return point;
        }

        int SizeFrom(UIntPtr size) { return Counted(size == UIntPtr.Zero ? -1 : checked((int)size)); }

        int[] MapSize()
        {
            var size = new int[2];
            Check(Native.sandpit_map_size(Handle, out size[0], out size[1]));
            return size;
        }

        byte[] Saved(Saver save)
        {
            var bytes = new byte[SizeFrom(save(null, UIntPtr.Zero))];
            SizeFrom(save(bytes, (UIntPtr)bytes.Length));
            return bytes;
        }

        T[] Listed<T>(Func<T[], int, int> list)
        {
            var items = new T[Counted(list(null, 0))];
            Counted(list(items, items.Length));
            return items;
        }
    }

    // IL2CPP finds a callback by the name of this attribute, in whatever namespace.
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) { }
    }

    // Takes the library's calls to one world's leaves and log. No exception may pass through the library.
    sealed class Callbacks
    {
        sealed class Bound
        {
            public Callbacks Owner;
            public Leaf Leaf;
            public Value[] Ports;
            public string[] Keys;
        }

        static readonly Native.TickFunction tick = OnTick;
        static readonly Native.HaltFunction halt = OnHalt;
        static readonly Native.LogFunction log = OnLog;
        static readonly int valueSize = Marshal.SizeOf<Native.Value>();

        readonly World world;
        readonly Action<LogLevel, string> logger;
        readonly List<Bound> leaves = new List<Bound>();
        readonly List<GCHandle> handles = new List<GCHandle>();
        ExceptionDispatchInfo thrown;

        public Callbacks(World world, Options options)
        {
            this.world = world;
            logger = options.Log;
        }

        public Native.Options Describe(Options options, Arena arena)
        {
            return new Native.Options
            {
                CellSize = options.CellSize,
                Origin = options.Origin,
                YIsUp = options.YIsUp ? 1 : 0,
                Leaves = Declare(options.Leaves, this, arena),
                LeafCount = options.Leaves.Count,
                Restart = options.Restart ? 1 : 0,
                Seed = options.Seed,
                Watch = options.Watch ? 1 : 0,
                Record = arena.Text(options.Record),
                Texts = options.Texts == null ? IntPtr.Zero : arena.Texts(options.Texts),
                Log = logger == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(log),
                LogUser = HandleOf(this),
            };
        }

        // Without an owner, they are only for export.
        public static IntPtr Declare(IList<Leaf> leaves, Callbacks owner, Arena arena)
        {
            var declared = new List<Native.Leaf>();
            foreach (Leaf leaf in leaves)
            {
                List<Native.Port> ports = leaf.Ports.ConvertAll(port => new Native.Port
                {
                    Name = arena.Text(port.Name),
                    Kind = port.Kind,
                    Default = arena.Value(port.Default),
                    Help = arena.Text(port.Help),
                });
                declared.Add(new Native.Leaf
                {
                    Name = arena.Text(leaf.Name),
                    Tick = Marshal.GetFunctionPointerForDelegate(tick),
                    Halt = leaf.Halt == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(halt),
                    Ports = arena.Array(ports),
                    PortCount = ports.Count,
                    IsCondition = leaf.IsCondition ? 1 : 0,
                    User = owner == null ? IntPtr.Zero : owner.Bind(leaf),
                });
            }
            return arena.Array(declared);
        }

        public void Rethrow()
        {
            ExceptionDispatchInfo first = thrown;
            thrown = null;
            if (first != null) first.Throw();
        }

        public void Free()
        {
            foreach (GCHandle handle in handles) handle.Free();
            handles.Clear();
        }

        IntPtr Bind(Leaf leaf)
        {
            var bound = new Bound { Owner = this, Leaf = leaf, Ports = new Value[leaf.Ports.Count], Keys = new string[leaf.Ports.Count] };
            leaves.Add(bound);
            return HandleOf(bound);
        }

        // It is weak, so that a world that is forgotten can still be finalized.
        IntPtr HandleOf(object target)
        {
            handles.Add(GCHandle.Alloc(target, GCHandleType.WeakTrackResurrection));
            return GCHandle.ToIntPtr(handles[handles.Count - 1]);
        }

        void Keep(Exception exception) { thrown = thrown ?? ExceptionDispatchInfo.Capture(exception); }

        static Call CallFor(Bound bound, ref Native.Call call)
        {
            for (int i = 0; i < bound.Ports.Length; ++i)
            {
                bound.Ports[i] = Marshal.PtrToStructure<Native.Value>(call.Ports + i * valueSize).Copy();
                bool namesKey = bound.Leaf.Ports[i].Kind == ValueKind.Key;
                bound.Keys[i] = namesKey ? Utf8.Read(Marshal.ReadIntPtr(call.Keys, i * IntPtr.Size)) : null;
            }
            return new Call
            {
                World = bound.Owner.world,
                Agent = call.Agent,
                HasJustStarted = call.HasJustStarted != 0,
                Seconds = call.Seconds,
                Ports = bound.Ports,
                Keys = bound.Keys,
            };
        }

        // An earlier leaf's exception is set aside meanwhile, or this leaf's own calls to the world would throw it.
        Result Run(Bound bound, ref Native.Call call, bool isHalt)
        {
            ExceptionDispatchInfo earlier = thrown;
            thrown = null;
            try
            {
                if (!isHalt) return bound.Leaf.Tick(CallFor(bound, ref call));
                bound.Leaf.Halt(CallFor(bound, ref call));
            }
            catch (Exception exception) { Keep(exception); }
            finally { thrown = earlier ?? thrown; }
            return Result.Failure;
        }

        [MonoPInvokeCallback(typeof(Native.TickFunction))]
        static Result OnTick(ref Native.Call call)
        {
            var bound = (Bound)GCHandle.FromIntPtr(call.User).Target;
            return bound.Owner.Run(bound, ref call, false);
        }

        [MonoPInvokeCallback(typeof(Native.HaltFunction))]
        static void OnHalt(ref Native.Call call)
        {
            var bound = (Bound)GCHandle.FromIntPtr(call.User).Target;
            bound.Owner.Run(bound, ref call, true);
        }

        [MonoPInvokeCallback(typeof(Native.LogFunction))]
        static void OnLog(LogLevel level, IntPtr line, IntPtr user)
        {
            var owner = (Callbacks)GCHandle.FromIntPtr(user).Target;
            try { owner.logger(level, Utf8.Read(line)); }
            catch (Exception exception) { owner.Keep(exception); }
        }
    }

    static class Utf8
    {
        public static byte[] Bytes(string text) { return text == null ? null : Encoding.UTF8.GetBytes(text + "\0"); }

        // .NET Standard 2.0 has no PtrToStringUTF8.
        public static string Read(IntPtr text)
        {
            if (text == IntPtr.Zero) return null;
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) ++length;
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }
    }

    // Memory that the library reads during one call.
    sealed class Arena : IDisposable
    {
        readonly List<GCHandle> pinned = new List<GCHandle>();

        public IntPtr Text(string text) { return text == null ? IntPtr.Zero : Pin(Utf8.Bytes(text)); }
        public IntPtr Texts(string[] texts) { return Pin(System.Array.ConvertAll(texts, Text)); }
        public IntPtr Array<T>(List<T> items) where T : struct { return Pin(items.ToArray()); }
        public Native.Value Value(Value value)
        {
            return new Native.Value { Kind = value.Kind, Number = value.Number, X = value.X, Y = value.Y, Z = value.Z, Text = Text(value.Text) };
        }

        public void Dispose()
        {
            foreach (GCHandle handle in pinned) handle.Free();
        }

        IntPtr Pin(object array)
        {
            pinned.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
            return pinned[pinned.Count - 1].AddrOfPinnedObject();
        }
    }

    // sandpit.h, as it is.
    static class Native
    {
        const string Library = "sandpit";
        const CallingConvention C = CallingConvention.Cdecl;
        public const int Everyone = -2;

#pragma warning disable 649 // The library assigns them.
        public struct Value
        {
            public ValueKind Kind;
            public double Number, X, Y, Z;
            public IntPtr Text;

            public Sandpit.Value Copy() { return new Sandpit.Value { Kind = Kind, Number = Number, X = X, Y = Y, Z = Z, Text = Utf8.Read(Text) }; }
        }

        public struct Port
        {
            public IntPtr Name;
            public ValueKind Kind;
            public Value Default;
            public IntPtr Help;
        }

        public struct Call
        {
            public IntPtr World;
            public int Agent, HasJustStarted;
            public double Seconds;
            public IntPtr Ports, Keys, User;
        }

        public struct Leaf
        {
            public IntPtr Name, Tick, Halt, Ports;
            public int PortCount, IsCondition;
            public IntPtr User;
        }

        public struct Options
        {
            public double CellSize;
            public Vec2 Origin;
            public int YIsUp;
            public IntPtr Leaves;
            public int LeafCount, Restart;
            public ulong Seed;
            public int Watch;
            public IntPtr Record, Texts, Log, LogUser;
        }

        public struct PathOptions
        {
            public PathMethod Method;
            public double Radius;
            public int Nearest, NoDiagonals;
            public IntPtr BarredLinks;

            public PathOptions(Sandpit.PathOptions options, Arena arena)
            {
                Method = options.Method;
                Radius = options.Radius;
                Nearest = options.Nearest ? 1 : 0;
                NoDiagonals = options.NoDiagonals ? 1 : 0;
                BarredLinks = arena.Text(options.BarredLinks);
            }
        }

        public struct Crossing
        {
            public IntPtr Kind;
            public Vec2 From, To;
            public double Seconds, Progress;

            public Sandpit.Crossing Copy()
            {
                return new Sandpit.Crossing { Kind = Utf8.Read(Kind), From = From, To = To, Seconds = Seconds, Progress = Progress };
            }
        }

        public struct Path
        {
            public PathOutcome Outcome;
            public int Count;
            public IntPtr Points;
            public double Cost;

            public Sandpit.Path Copy()
            {
                var numbers = new double[2 * Count];
                if (Count > 0) Marshal.Copy(Points, numbers, 0, numbers.Length);
                var points = new Vec2[Count];
                for (int i = 0; i < Count; ++i) points[i] = new Vec2(numbers[2 * i], numbers[2 * i + 1]);
                return new Sandpit.Path { Outcome = Outcome, Points = points, Cost = Cost };
            }
        }

        public struct AgentOptions
        {
            public IntPtr Name, Tree;
            public Vec2 Position, Facing;
            public int Team;
            public double Radius, Speed, Sight, Hearing, Fov, Notice, Health;

            public AgentOptions(Sandpit.AgentOptions agent, Arena arena)
            {
                Name = arena.Text(agent.Name);
                Tree = arena.Text(agent.Tree);
                Position = agent.Position;
                Facing = agent.Facing;
                Team = agent.Team;
                Radius = agent.Radius;
                Speed = agent.Speed;
                Sight = agent.Sight;
                Hearing = agent.Hearing;
                Fov = agent.Fov;
                Notice = agent.Notice;
                Health = agent.Health;
            }

            public Sandpit.AgentOptions Copy()
            {
                return new Sandpit.AgentOptions
                {
                    Position = Position, Facing = Facing, Team = Team, Radius = Radius, Speed = Speed,
                    Sight = Sight, Hearing = Hearing, Fov = Fov, Notice = Notice, Health = Health,
                };
            }
        }

        public struct AgentInfo
        {
            public int Id, Team;
            public IntPtr Name, Tree, Leaf, State, Says;
            public Vec2 Position, Velocity, Facing;
            public double Radius, Speed, Health, Awareness;
            public Errand Errand;

            public Sandpit.AgentInfo Copy()
            {
                return new Sandpit.AgentInfo
                {
                    Id = Id, Team = Team, Name = Utf8.Read(Name), Tree = Utf8.Read(Tree), Leaf = Utf8.Read(Leaf),
                    State = Utf8.Read(State), Says = Utf8.Read(Says), Position = Position, Velocity = Velocity, Facing = Facing,
                    Radius = Radius, Speed = Speed, Health = Health, Awareness = Awareness, Errand = Errand,
                };
            }
        }

        public struct Thing
        {
            public ThingKind Kind;
            public IntPtr Name;
            public Vec2 Centre, Size;
            public DoorState DoorState;
            public int Carrier;

            public Sandpit.Thing Copy()
            {
                return new Sandpit.Thing { Kind = Kind, Name = Utf8.Read(Name), Centre = Centre, Size = Size, DoorState = DoorState, Carrier = Carrier };
            }
        }

        public struct Event
        {
            public EventKind Kind;
            public int Agent, Other;
            public long Tick;
            public Vec2 Position;
            public IntPtr Text;

            public WorldEvent Copy()
            {
                return new WorldEvent { Kind = Kind, Agent = Agent, Other = Other, Tick = Tick, Position = Position, Text = Utf8.Read(Text) };
            }
        }
#pragma warning restore 649

        [UnmanagedFunctionPointer(C)] public delegate Result TickFunction(ref Call call);
        [UnmanagedFunctionPointer(C)] public delegate void HaltFunction(ref Call call);
        [UnmanagedFunctionPointer(C)] public delegate void LogFunction(LogLevel level, IntPtr line, IntPtr user);

        [DllImport(Library, CallingConvention = C)] public static extern IntPtr sandpit_error();
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr sandpit_version();
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_export_leaves(IntPtr leaves, int count, byte[] xmlFile);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr sandpit_open(byte[] sceneFile, ref Options options);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr sandpit_open_map(int width, int height, byte[] cells, ref Options options);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr sandpit_open_brains(IntPtr treeFiles, int count, ref Options options);
        [DllImport(Library, CallingConvention = C)] public static extern void sandpit_close(IntPtr world);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_reload(IntPtr world);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_step(IntPtr world, int ticks);
        [DllImport(Library, CallingConvention = C)] public static extern long sandpit_tick(IntPtr world);
        [DllImport(Library, CallingConvention = C)] public static extern ulong sandpit_hash(IntPtr world);
        [DllImport(Library, CallingConvention = C)] public static extern UIntPtr sandpit_snapshot(IntPtr world, [Out] byte[] buffer, UIntPtr size);
        [DllImport(Library, CallingConvention = C)] public static extern UIntPtr sandpit_save(IntPtr world, [Out] byte[] buffer, UIntPtr size);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_restore(IntPtr world, byte[] buffer, UIntPtr size);
        [DllImport(Library, CallingConvention = C)] public static extern int sandpit_add_brain(IntPtr world, byte[] name, byte[] tree);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_think(IntPtr world, int agent, double seconds, out Result result);
        [DllImport(Library, CallingConvention = C)] public static extern UIntPtr sandpit_save_brain(IntPtr world, int agent, [Out] byte[] buffer, UIntPtr size);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_restore_brain(IntPtr world, int agent, byte[] buffer, UIntPtr size);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_set_key(IntPtr world, int agent, byte[] key, Value value);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_get_key(IntPtr world, int agent, byte[] key, out Value value);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_map_size(IntPtr world, out int width, out int height);
        [DllImport(Library, CallingConvention = C)] public static extern int sandpit_get_cell(IntPtr world, int column, int row);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_set_cell(IntPtr world, int column, int row, int terrain);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_set_map(IntPtr world, int width, int height, byte[] cells);
        [DllImport(Library, CallingConvention = C)] public static extern int sandpit_is_line_clear(IntPtr world, Vec2 from, Vec2 to);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_find_path(IntPtr world, Vec2 from, Vec2 to, ref PathOptions options, out Path path);
        [DllImport(Library, CallingConvention = C)] public static extern int sandpit_begin_path(IntPtr world, Vec2 from, Vec2 to, ref PathOptions options);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_continue_path(IntPtr world, int search, int expansions, out Path path);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_cancel_path(IntPtr world, int search);
        [DllImport(Library, CallingConvention = C)] public static extern int sandpit_find_agent(IntPtr world, byte[] name);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_default_agent(IntPtr world, out AgentOptions agent);
        [DllImport(Library, CallingConvention = C)] public static extern int sandpit_spawn(IntPtr world, ref AgentOptions agent);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_remove_agent(IntPtr world, int agent);
        [DllImport(Library, CallingConvention = C)] public static extern Vec2 sandpit_agent_position(IntPtr world, int agent);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_get_agent(IntPtr world, int agent, out AgentInfo info);
        [DllImport(Library, CallingConvention = C)] public static extern int sandpit_get_crossing(IntPtr world, int agent, out Crossing crossing);
        [DllImport(Library, CallingConvention = C)] public static extern int sandpit_list_agents(IntPtr world, [Out] AgentInfo[] agents, int capacity);
        [DllImport(Library, CallingConvention = C)] public static extern int sandpit_list_sightings(IntPtr world, int agent, [Out] Sighting[] sightings, int capacity);
        [DllImport(Library, CallingConvention = C)] public static extern int sandpit_list_cone(IntPtr world, int agent, [Out] Vec2[] points, int capacity);
        [DllImport(Library, CallingConvention = C)] public static extern int sandpit_list_route(IntPtr world, int agent, [Out] Vec2[] points, int capacity);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr sandpit_explain(IntPtr world, int agent);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_move_agent(IntPtr world, int agent, Vec2 position, Vec2 velocity);
        [DllImport(Library, CallingConvention = C)] public static extern Vec2 sandpit_agent_wish(IntPtr world, int agent);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_release_body(IntPtr world, int agent);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_take_over(IntPtr world, int agent, int isTaken);
        [DllImport(Library, CallingConvention = C)] public static extern int sandpit_go_to(IntPtr world, int agent, Vec2 goal, double pace);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_steer(IntPtr world, int agent, Vec2 velocity);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_face(IntPtr world, int agent, Vec2 direction);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_use(IntPtr world, int agent);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_attack(IntPtr world, int agent);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_set_health(IntPtr world, int agent, double health);
        [DllImport(Library, CallingConvention = C)] public static extern int sandpit_list_things(IntPtr world, [Out] Thing[] things, int capacity);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_set_door(IntPtr world, byte[] door, DoorState state);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_make_noise(IntPtr world, Vec2 position, double range);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_set_property(IntPtr world, byte[] thing, byte[] property, Value value);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_set_parameter(IntPtr world, byte[] name, Value value);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_get_parameter(IntPtr world, byte[] name, out Value value);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_get_metric(IntPtr world, byte[] name, out double value);
        [DllImport(Library, CallingConvention = C)] public static extern Status sandpit_apply(IntPtr world, byte[] eventJson);
        [DllImport(Library, CallingConvention = C)] public static extern int sandpit_next_event(IntPtr world, out Event next);
    }
}
