using Village;

namespace Spectator
{
    public sealed class Settings
    {
        public bool Enabled = true, ShowWatchReasons = true;
    }

    /// <summary>Takes the camera while the player is idle, and gives it back at the first key.</summary>
    public sealed class SpectatorMod : IMod
    {
        const double IdleAfterSeconds = 10;

        Harness harness;
        double lastInput;

        public Game Game { get; private set; }
        public Settings Settings { get; private set; }
        public Director Director { get; private set; }
        public Discovery Discovery { get; private set; }
        public Caption Caption { get; private set; }
        public bool IsIdle { get; private set; }
        /// <summary>Counts the frames in which spectating has shown something wrong.</summary>
        public int BadFrames { get; set; }
        public string LastBadReason { get; private set; }
        /// <summary>Keeps the mod from doing anything of its own accord.</summary>
        public bool IsFrozen { get; set; }

        public void Load(Game game)
        {
            Game = game;
            Reset();
            harness = new Harness(this);
        }

        public void Reset()
        {
            SetIdle(false);
            Settings = new Settings();
            Discovery = new Discovery();
            Director = new Director(Game, Discovery);
            Caption = new Caption(Director, Settings);
            BadFrames = 0;
        }

        public void SetIdle(bool isIdle)
        {
            IsIdle = isIdle;
            Game.IsPowerBarShown = !isIdle;
            lastInput = Game.UnscaledTime;
            if (!isIdle) Director?.Release();
        }

        public void Update()
        {
            if (Game.World == null) return;
            Discovery.Scan(Game.World);
            if (Game.Input.WasAnyPressed || Game.IsWelcomeOpen || !Settings.Enabled) SetIdle(false);
            else if (!IsIdle && !IsFrozen && Game.UnscaledTime - lastInput > IdleAfterSeconds) SetIdle(true);
            if (!IsIdle) return;
            if (!IsFrozen) Director.Update(Game.UnscaledDelta);
            string flaw = FindFlaw();
            if (flaw == null) return;
            BadFrames++;
            LastBadReason = flaw;
        }

        public void LateUpdate() => harness.Update();

        public void Draw(Canvas canvas) => Caption.Draw(canvas, Game.Camera);

        string FindFlaw() =>
            Director.Focus == null ? "nobody is in focus"
            : !Director.Focus.IsAlive ? "the focus is dead"
            : Game.Camera.Following != Director.Focus ? "the camera follows another unit"
            : null;
    }
}
