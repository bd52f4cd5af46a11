using System.Collections.Generic;
using System.Linq;
using Framestep;
using Village;

namespace Spectator
{
    /// <summary>What tests ask of the mod. One that gives a string gives null to pass.</summary>
    sealed class Asserts
    {
        readonly SpectatorMod mod;
        readonly Actions actions;

        public Asserts(SpectatorMod mod, Actions actions)
        {
            this.mod = mod;
            this.actions = actions;
        }

        public static Outcome Is<T>(T actual, T wanted) => new Outcome(actual.Equals(wanted), $"it is {actual}");

        public static Outcome Holds(List<Species> list, string asset) =>
            new Outcome(list.Contains(Actions.SpeciesOf(asset)), $"the list is [{string.Join(", ", list.Select(species => species.Asset))}]");

        public string Health() =>
            !mod.IsIdle ? "it is not spectating"
            : mod.Director.Focus == null ? "nobody is in focus"
            : mod.Game.IsPowerBarShown ? "the power bar is shown"
            : NoBad();

        public string NoBad() => mod.BadFrames == 0 ? null : $"{mod.BadFrames} frames were bad; in the last, {mod.LastBadReason}";

        public Outcome TipMatchesUnit()
        {
            Unit followed = mod.Game.Camera.Following ?? actions.Focus;
            string tip = mod.Caption.Tip, asset = followed.Species.Asset;
            bool isLabelRight = !tip.StartsWith(Caption.NewSpecies) || tip == Caption.NewSpecies + asset;
            return new Outcome(mod.Caption.TipSpecies == followed.Species && isLabelRight, $"the tip is \"{tip}\", and the camera follows a {asset}");
        }

        public Outcome WouldAcceptCuriosity(bool wanted) =>
            new Outcome(mod.Director.WouldAccept(Tier.Curiosity) == wanted, $"the focus is {mod.Director.Tier}, {mod.Director.Age:0.00} s into a dwell of {mod.Director.Dwell:0.00} s");

        public string FocusSame() =>
            actions.Remembered == null ? "no focus was remembered. Call remember_focus first"
            : actions.Focus != actions.Remembered ? $"the focus has gone from {actions.Remembered.Name} to {actions.Focus.Name}"
            : !actions.Focus.IsAlive ? $"{actions.Focus.Name} is dead, and still in focus"
            : null;

        public string CaptionLayout()
        {
            if (!mod.Caption.IsShown) return "the caption is not shown";
            Rect panel = mod.Caption.Panel;
            if (!new Rect(0, 0, Game.Width, Game.Height).Contains(panel)) return "the panel is off the screen";
            if (!panel.Contains(mod.Caption.Dossier)) return "the dossier is off the panel";
            var alone = new Canvas(0, 0);
            mod.Caption.Draw(alone, mod.Game.Camera);
            Label stray = alone.Labels.Find(label => !panel.Contains(label.Bounds));
            return stray == null ? null : $"the text \"{stray.Text}\" is off the panel";
        }
    }
}
