using System;
using System.Collections;
using System.Linq;
using Framestep;
using Village;

namespace Spectator
{
    /// <summary>What tests do to the game. Each refuses with a reason rather than do something close to what was asked.</summary>
    sealed class Actions
    {
        readonly SpectatorMod mod;

        public Actions(SpectatorMod mod) { this.mod = mod; }

        public Unit Remembered { get; set; }
        public Unit Focus => mod.Director.Focus ?? throw new InvalidOperationException("nobody is in focus. Call pick_unit first");

        World World => mod.Game.World ?? throw new InvalidOperationException("the world is not ready. Call wait_world first");

        public IEnumerator StartSpectating()
        {
            yield return Wait.Until(() => mod.Game.World != null);
            mod.Game.IsWelcomeOpen = false;
            PickUnit("human", Tier.Ambient);
            ResetCounters("probe");
        }

        public void Spectate(bool on)
        {
            if (on && World != null && mod.Game.IsWelcomeOpen) throw new InvalidOperationException("the welcome window is open. Call dismiss_windows first");
            if (on && !mod.Settings.Enabled) throw new InvalidOperationException("the mod is not enabled");
            mod.SetIdle(on);
        }

        public Unit PickUnit(string asset, Tier tier)
        {
            Species species = asset == "auto" ? null : SpeciesOf(asset);
            Unit unit = World.Units.Find(other => other.IsAlive && (species == null || other.Species == species));
            if (unit == null)
                throw new InvalidOperationException($"no unit for asset {asset} is alive. The world has {string.Join(", ", World.Units.Select(other => other.Species.Asset).Distinct())}");
            Spectate(true);
            mod.Director.Watch(unit, tier, "was picked");
            return unit;
        }

        public IEnumerator Spawn(string asset, double? x, double? y)
        {
            Unit unit = x == null ? World.Settle(SpeciesOf(asset)) : World.Spawn(SpeciesOf(asset), x.Value, y ?? 0);
            yield return null;
            if (!unit.IsAlive) throw new InvalidOperationException($"the {asset} died at once: its tile is {World.TileAt(unit.X, unit.Y)}. Leave the tile out, or use pick_unit");
            yield return Wait.Result(unit);
        }

        public void RenameFocus(string name)
        {
            Focus.Name = name;
            mod.Director.Watch(Focus, mod.Director.Tier, mod.Director.Reason);
        }

        public IEnumerator RunDirector(double seconds)
        {
            bool wasFrozen = mod.IsFrozen;
            mod.IsFrozen = false;
            try
            {
                yield return Wait.Seconds(seconds);
            }
            finally
            {
                mod.IsFrozen = wasFrozen;
            }
        }

        public void ResetCounters(string value)
        {
            if (value != "probe" && value != "all") throw new ArgumentException("give \"probe\" or \"all\"");
            mod.BadFrames = 0;
            if (value == "probe") return;
            mod.Discovery.Pending.Clear();
            mod.Discovery.Presented.Clear();
        }

        public IEnumerator Press(string code)
        {
            mod.Game.Input.Set(code, true);
            try
            {
                yield return null;
            }
            finally
            {
                mod.Game.Input.Set(code, false);
            }
        }

        public void Set(string name, bool on)
        {
            if (name == "enabled") mod.Settings.Enabled = on;
            else if (name == "show_watch_reasons") mod.Settings.ShowWatchReasons = on;
            else throw new ArgumentException($"there is no setting {name}. There are enabled and show_watch_reasons");
        }

        public static Species SpeciesOf(string asset) =>
            Array.Find(Species.All, species => species.Asset == asset)
            ?? throw new ArgumentException($"there is no species {asset}. There are {string.Join(", ", Species.All.Select(species => species.Asset))}");
    }
}
