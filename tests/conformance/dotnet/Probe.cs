// The probe of ../README.md, as a live game. Its clock counts frames, so that a busy machine drops none.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading;
using Framestep;

sealed class Point
{
    public double X, Y;
}

sealed class Pointer
{
    public double X, Y;
    public int Buttons;
}

sealed class State
{
    public int Frames;
    public double Time, Delta, X;
    public int Jumps;
    public Pointer Pointer = new Pointer();
    public Point Wheel = new Point();
    public List<Point> Fingers = new List<Point>();
    public double Stick, Roll;
    public object[] Cells = new object[0];
    public object Odd = new { nan = double.NaN, infinite = double.NegativeInfinity, negativeZero = 1 / double.NegativeInfinity };
    public int Trap;
}

sealed class Probe
{
    const int DesignWidth = 320, DesignHeight = 180;
    static readonly Box Panel = new Box(10, 10, 100, 30);

    readonly Agent agent = new Agent(Environment.GetEnvironmentVariable("FRAMESTEP_MAILBOX"));
    readonly HashSet<string> down = new HashSet<string>();
    readonly Dictionary<int, Point> fingers = new Dictionary<int, Point>();
    State state = new State();
    Random random = new Random(1);
    bool hasJumped, isTrapSet;
    int width = DesignWidth, height = DesignHeight;

    static void Main()
    {
        var probe = new Probe();
        probe.Offer();
        for (long frame = 0; ; frame++)
        {
            probe.Update();
            probe.agent.Update(frame / 60.0);
            Thread.Sleep(4);
        }
    }

    void Offer()
    {
        agent.CaptureConsole();
        agent.OnReset(() => Reset());
        agent.OnInput(Devices.Keyboard | Devices.Mouse | Devices.Touch | Devices.Gamepad, Take);
        agent.State(() => state);
        agent.Verb("setX", "", (double x) => { state.X = x; });
        agent.Verb("sum", "", (double a, double b) => a + b);
        agent.Verb("fill", "", (int n) => { state.Cells = Enumerable.Range(0, n).Select(index => (object)new { index }).ToArray(); });
        agent.Verb("refuse", "", new Action(() => { throw new InvalidOperationException("not today"); }));
        agent.Verb("failAt", "if that tick has passed, the next one throws", (int tick) => SetTrap(tick));
        agent.Scenario("far", "", () => { state.X = 50; });
        agent.Scenario("late", "", () => Wait.Until(() => state.Frames >= 5));
        agent.Check("isAt", "", (double x) => new Outcome(state.X == x, $"it is at {state.X}"));
        agent.Check("isLeft", "", () => new Outcome(state.X < 10, $"it is at {state.X}"));
        agent.Saves(() => state.X.ToString(CultureInfo.InvariantCulture), Load);
        agent.Diagnostic("x", () => state.X);
        agent.Diagnostic("side", () => state.X < 10 ? "left" : "right");
        agent.Region("panel", () => Panel);
        agent.Texts(() => new[] { new ScreenText($"x {state.X}", new Box(14, 16, 21, 16)) });
        agent.Window(() => width, () => height);
        agent.DesignSize(DesignWidth, DesignHeight);
        agent.Screenshot(() => Draw(true, true));
        agent.Layer("stage", () => Draw(true, false));
        agent.Layer("screen", () => Draw(false, true));
    }

    void Reset()
    {
        state = new State();
        random = new Random((int)agent.Settings.Seed);
        hasJumped = isTrapSet = false;
        width = agent.Settings.Width > 0 ? agent.Settings.Width : DesignWidth;
        height = agent.Settings.Height > 0 ? agent.Settings.Height : DesignHeight;
        foreach (string path in new[] { "assets/here.txt", "assets/gone.txt" })
            agent.Emit("asset", new { path, ok = File.Exists(path), reason = File.Exists(path) ? "" : "no such file" });
    }

    void SetTrap(int tick)
    {
        state.Trap = tick;
        isTrapSet = true;
    }

    void Load(string saved)
    {
        if (!double.TryParse(saved, NumberStyles.Float, CultureInfo.InvariantCulture, out double x)) throw new ArgumentException("not a save");
        state.X = x;
    }

    void Take(PlayerInput input)
    {
        switch (input.Kind)
        {
            case InputKind.Key:
            case InputKind.Pad:
            case InputKind.Button:
                if (!input.Down) down.Remove(input.Code);
                else hasJumped |= down.Add(input.Code) && input.Code == "Space";
                break;
            case InputKind.Move:
            case InputKind.MoveBy:
                state.Pointer.X = input.X + (input.Kind == InputKind.MoveBy ? state.Pointer.X : 0);
                state.Pointer.Y = input.Y + (input.Kind == InputKind.MoveBy ? state.Pointer.Y : 0);
                break;
            case InputKind.Wheel:
                state.Wheel.X += input.X;
                state.Wheel.Y += input.Y;
                break;
            case InputKind.Touch:
                Touch(input);
                break;
            case InputKind.PadAxis:
                if (input.Code == "LeftX") state.Stick = input.X;
                break;
        }
    }

    void Touch(PlayerInput input)
    {
        if (!fingers.TryGetValue(input.Id, out Point finger)) state.Fingers.Add(finger = fingers[input.Id] = new Point());
        finger.X = input.X;
        finger.Y = input.Y;
        if (input.Down) return;
        fingers.Remove(input.Id);
        state.Fingers.Remove(finger);
    }

    void Update()
    {
        try
        {
            if (agent.IsAttached) Tick();
        }
        catch (Exception thrown)
        {
            agent.Error(thrown);
        }
    }

    void Tick()
    {
        state.Time = ++state.Frames * 1000 / 60.0;
        state.Delta = 1000 / 60.0;
        state.Roll = random.NextDouble();
        if (down.Contains("ArrowRight") || down.Contains("PadRight")) state.X++;
        state.Pointer.Buttons = (down.Contains("MouseLeft") ? 1 : 0) | (down.Contains("MouseRight") ? 2 : 0) | (down.Contains("MouseMiddle") ? 4 : 0);
        if (hasJumped)
        {
            hasJumped = false;
            state.Jumps++;
            agent.Emit("sound", new { name = "jump", gain = 0.5, at = new { x = state.X, y = 0, z = 0 } });
        }
        if (state.Frames % 10 == 0)
        {
            Console.WriteLine($"tick {state.Frames}");
            agent.Emit("lap", new { count = state.Frames / 10 });
        }
        if (!isTrapSet || state.Frames < state.Trap) return;
        isTrapSet = false;
        throw new InvalidOperationException("trapped");
    }

    Picture Draw(bool hasStage, bool hasScreen)
    {
        var pixels = new byte[4 * width * height];
        if (hasStage)
        {
            Fill(pixels, new Box(-width, -height, 3 * width, 3 * height), 0x101018);
            Fill(pixels, new Box(145 + 1.6 * state.X, 59, 30, 30), 0x00ff00);
        }
        if (hasScreen) Fill(pixels, Panel, 0xff0000);
        return Picture.FromRgba(pixels);
    }

    void Fill(byte[] pixels, Box area, int rgb)
    {
        double scale = Math.Min((double)width / DesignWidth, (double)height / DesignHeight);
        Func<double, int, int, int> toDevice = (at, window, design) => Math.Max(0, Math.Min(window, (int)Math.Round((window - design * scale) / 2 + at * scale)));
        int left = toDevice(area.X, width, DesignWidth), right = toDevice(area.X + area.Width, width, DesignWidth);
        for (int y = toDevice(area.Y, height, DesignHeight); y < toDevice(area.Y + area.Height, height, DesignHeight); y++)
        {
            for (int at = 4 * (y * width + left); at < 4 * (y * width + right); at += 4)
            {
                pixels[at] = (byte)(rgb >> 16);
                pixels[at + 1] = (byte)(rgb >> 8);
                pixels[at + 2] = (byte)rgb;
                pixels[at + 3] = 255;
            }
        }
    }
}
