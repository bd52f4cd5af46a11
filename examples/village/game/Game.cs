using System;
using System.Collections.Generic;

namespace Village
{
    /// <summary>Code that the game loads at its start.</summary>
    public interface IMod
    {
        void Load(Game game);
        void Update();
        void LateUpdate();
        void Draw(Canvas canvas);
    }

    /// <summary>The game as it ships. It knows nothing of framestep.</summary>
    public sealed class Game
    {
        public const int Width = 640, Height = 360;
        public static readonly Rect WelcomeWindow = new Rect(190, 110, 260, 120), WelcomeButton = new Rect(280, 190, 80, 26);
        public static readonly Rect PowerBar = new Rect(0, 326, Width, 34);
        const double BootSeconds = 2, LongestDelta = 0.1;

        readonly List<IMod> mods = new List<IMod>();

        /// <summary>Is null until the boot is over.</summary>
        public World World { get; private set; }
        public Camera Camera { get; } = new Camera();
        public Input Input { get; } = new Input();
        public bool IsWelcomeOpen { get; set; }
        public bool IsPowerBarShown { get; set; } = true;
        /// <summary>Multiplies the time of the world, and no other.</summary>
        public double Speed { get; set; } = 1;
        public double UnscaledTime { get; private set; }
        public double UnscaledDelta { get; private set; }
        public double BootProgress => Math.Min(UnscaledTime / BootSeconds, 1);

        /// <summary>Is raised for each exception that a frame lets out. The game goes on.</summary>
        public event Action<Exception> Threw;

        public void Install(IMod mod)
        {
            mod.Load(this);
            mods.Add(mod);
        }

        public void NewWorld(int seed)
        {
            World = new World(seed);
            Camera.Reset();
            Speed = 1;
            IsWelcomeOpen = true;
        }

        public void RunFrame(double now)
        {
            UnscaledDelta = now - UnscaledTime;
            UnscaledTime = now;
            Guard(Update);
            foreach (IMod mod in mods) Guard(mod.Update);
            Input.EndFrame();
            foreach (IMod mod in mods) Guard(mod.LateUpdate);
        }

        public Canvas Draw()
        {
            var canvas = new Canvas(Width, Height);
            Painter.Paint(this, canvas);
            foreach (IMod mod in mods) mod.Draw(canvas);
            return canvas;
        }

        void Update()
        {
            if (World == null)
            {
                if (BootProgress < 1) return;
                NewWorld(1);
                Console.WriteLine("The world is ready");
            }
            if (Input.WasPressed("Escape") || Input.WasPressed("MouseLeft") && WelcomeButton.Contains(Input.MouseX, Input.MouseY)) IsWelcomeOpen = false;
            double delta = Math.Min(UnscaledDelta, LongestDelta);
            World.Update(delta * Speed);
            Camera.Update(Input, delta);
        }

        void Guard(Action code)
        {
            try
            {
                code();
            }
            catch (Exception thrown)
            {
                Console.Error.WriteLine(thrown);
                Threw?.Invoke(thrown);
            }
        }
    }
}
