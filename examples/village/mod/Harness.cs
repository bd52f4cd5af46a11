using System;
using System.Collections;
using System.IO;
using System.Linq;
using Framestep;
using Village;

namespace Spectator
{
    /// <summary>All that the mod offers to framestep.</summary>
    sealed class Harness
    {
        readonly SpectatorMod mod;
        readonly Game game;
        readonly Actions actions;
        readonly Agent agent;

        public Harness(SpectatorMod mod)
        {
            this.mod = mod;
            game = mod.Game;
            actions = new Actions(mod);
            agent = new Agent(Environment.GetEnvironmentVariable("FRAMESTEP_MAILBOX") ?? Path.Combine(AppDomain.CurrentDomain.BaseDirectory, "..", ".mailbox"));
            agent.CaptureConsole();
            game.Threw += agent.Error;
            agent.OnAttach(() => mod.IsFrozen = true);
            agent.OnDetach(() => mod.IsFrozen = mod.Director.IsFast = false);
            agent.OnReset(() => Reset());
            agent.OnInput(Devices.Keyboard | Devices.Mouse, Deliver);
            OfferReadings();
            OfferVerbs();
            OfferChecks(new Asserts(mod, actions));
        }

        public void Update() => agent.Update(game.UnscaledTime);

        /// <summary>Every test finds what a player finds after the boot: a new world behind the welcome window.</summary>
        IEnumerator Reset()
        {
            yield return Wait.Until(() => game.World != null);
            game.NewWorld((int)agent.Settings.Seed);
            mod.Reset();
            actions.Remembered = null;
            mod.Discovery.Scan(game.World);
            mod.Director.Switched += () => agent.Emit("focus", new { mod.Director.Focus.Id, mod.Director.Tier, mod.Caption.Tip });
        }

        void Deliver(PlayerInput input)
        {
            if (input.Kind == InputKind.Key || input.Kind == InputKind.Button) game.Input.Set(input.Code, input.Down);
            if (input.Kind != InputKind.Move && input.Kind != InputKind.MoveBy) return;
            game.Input.MouseX = input.X + (input.Kind == InputKind.MoveBy ? game.Input.MouseX : 0);
            game.Input.MouseY = input.Y + (input.Kind == InputKind.MoveBy ? game.Input.MouseY : 0);
        }

        void OfferReadings()
        {
            agent.Show<Species>(species => species.Asset);
            agent.State(ReadState);
            agent.Ready(() => game.World != null);
            agent.Summary(() => mod.Caption.IsShown ? $"watching {mod.Caption.Tip}" : "not watching");
            agent.Diagnostic("units", () => game.World?.Units.Count);
            agent.Diagnostic("last bad frame", () => mod.LastBadReason);
            agent.Window(() => Game.Width, () => Game.Height);
            agent.Screenshot(() => Picture.FromRgba(game.Draw().Pixels));
            agent.Texts(() => game.Draw().Labels.Select(label => new ScreenText(label.Text, ToBox(label.Bounds))));
            Region("welcome", () => game.IsWelcomeOpen, () => Game.WelcomeWindow);
            Region("play", () => game.IsWelcomeOpen, () => Game.WelcomeButton);
            Region("powerBar", () => game.IsPowerBarShown, () => Game.PowerBar);
            Region("caption", () => mod.Caption.IsShown, () => mod.Caption.Panel);
            Region("dossier", () => mod.Caption.IsShown, () => mod.Caption.Dossier);
        }

        object ReadState() => new
        {
            welcome = game.IsWelcomeOpen,
            powerBar = game.IsPowerBarShown,
            game.Speed,
            worldTime = game.World?.Time,
            camera = new { game.Camera.X, game.Camera.Y },
            idle = mod.IsIdle,
            frozen = mod.IsFrozen,
            bad = mod.BadFrames,
            mod.Settings,
            mod.Director.Focus,
            tip = mod.Caption.IsShown ? mod.Caption.Tip : null,
            director = new { mod.Director.Tier, mod.Director.Age, mod.Director.Dwell, mod.Director.Rotation },
            mod.Discovery,
            game.World?.Units,
        };

        void OfferVerbs()
        {
            agent.Verb("wait_world", "waits until the boot is over", () => Wait.Until(() => game.World != null)).Within(3600);
            agent.Verb("dismiss_windows", "closes the welcome window", () => { game.IsWelcomeOpen = false; });
            agent.Verb("spectate", "starts or ends spectating", (bool on) => actions.Spectate(on)).Defaults(true);
            agent.Verb("pick_unit", "watches a living unit of that species, or of any for \"auto\", and gives it",
                (string asset, Tier tier) => actions.PickUnit(asset, tier)).Defaults("auto", Tier.Ambient);
            agent.Verb("spawn", "makes a unit, on dry land unless a tile is given, and gives it once it has lived for a frame",
                (string asset, double? x, double? y) => actions.Spawn(asset, x, y)).Defaults(null, null);
            agent.Verb("kill_focus", "ends the life of the unit in focus", () => { actions.Focus.IsAlive = false; });
            agent.Verb("rename_focus", "renames the unit in focus", (string name) => actions.RenameFocus(name));
            agent.Verb("freeze_director", "stops the director, as it is when a test attaches, or lets it run", (bool on) => { mod.IsFrozen = on; }).Defaults(true);
            agent.Verb("director_run", "lets the director run for that many unscaled seconds", (double seconds) => actions.RunDirector(seconds)).Within(3600);
            agent.Verb("fast_timing", "makes the director's times 40 times shorter", (bool on) => { mod.Director.IsFast = on; }).Defaults(true);
            agent.Verb("age_current", "makes the focus that many seconds older", (double seconds) => mod.Director.Age += seconds);
            agent.Verb("remember_focus", "notes the focus, for the check focus_same", () => { actions.Remembered = actions.Focus; });
            agent.Verb("reset_counters", "sets the count of bad frames to 0; \"all\" forgets discoveries too", (string value) => actions.ResetCounters(value)).Defaults("probe");
            agent.Verb("simulate_input", "presses a key for one frame, as a player would", (string code) => actions.Press(code)).Defaults("KeyW");
            agent.Verb("set_speed", "sets the speed of the world, which the director ignores", (double speed) => { game.Speed = speed; });
            agent.Verb("set_setting", "sets \"enabled\" or \"show_watch_reasons\"", (string name, bool on) => actions.Set(name, on));
            agent.Scenario("spectating", "the welcome window is closed, and a villager is in focus", () => actions.StartSpectating()).Within(3600);
        }

        void OfferChecks(Asserts asserts)
        {
            agent.Check("health", "it is idle, has a focus, hides the power bar and has had no bad frame", () => asserts.Health());
            agent.Check("tip_matches_unit", "the tip names the species of the unit that the camera follows", () => asserts.TipMatchesUnit());
            agent.Check("no_bad", "there has been no bad frame", () => asserts.NoBad());
            agent.Check("enabled", "the setting", (bool wanted) => Asserts.Is(mod.Settings.Enabled, wanted)).Defaults(true);
            agent.Check("show_watch_reasons", "the setting", (bool wanted) => Asserts.Is(mod.Settings.ShowWatchReasons, wanted)).Defaults(true);
            agent.Check("current_tier", "the tier of the focus", (Tier wanted) => Asserts.Is(mod.Director.Tier, wanted));
            agent.Check("would_accept_curiosity", "whether a curiosity could take the camera now", (bool wanted) => asserts.WouldAcceptCuriosity(wanted)).Defaults(true);
            agent.Check("focus_same", "the focus is alive, and the one of remember_focus", () => asserts.FocusSame());
            agent.Check("presented", "the director has shown that new species", (string asset) => Asserts.Holds(mod.Discovery.Presented, asset));
            agent.Check("pending_discovery", "that new species waits to be shown", (string asset) => Asserts.Holds(mod.Discovery.Pending, asset));
            agent.Check("caption_layout_ok", "the panel is on screen, and holds its dossier and all its text", () => asserts.CaptionLayout());
        }

        void Region(string name, Func<bool> isShown, Func<Rect> bounds) => agent.Region(name, () => isShown() ? ToBox(bounds()) : (Box?)null);

        static Box ToBox(Rect rect) => new Box(rect.X, rect.Y, rect.Width, rect.Height);
    }
}
