using System.Collections.Generic;
using System.Linq;
using Village;

namespace Spectator
{
    /// <summary>The panel that says who is in focus: a tip, and under it a dossier.</summary>
    public sealed class Caption
    {
        public const string NewSpecies = "New species: ";
        const int Margin = 12, Padding = 8, PanelWidth = 260, TipHeight = 22, LineHeight = 12;

        readonly Director director;
        readonly Settings settings;

        public Caption(Director director, Settings settings)
        {
            this.director = director;
            this.settings = settings;
            director.Switched += Describe;
        }

        /// <summary>The species that the tip was written for.</summary>
        public Species TipSpecies { get; private set; }
        public string Tip { get; private set; }
        public bool IsShown => director.Focus != null;

        public Rect Dossier
        {
            get
            {
                int height = Lines().Count() * LineHeight + Padding;
                return new Rect(Margin + Padding, Game.Height - Margin - Padding - height, PanelWidth - 2 * Padding, height);
            }
        }

        public Rect Panel => new Rect(Margin, Dossier.Y - TipHeight - Padding, PanelWidth, Dossier.Height + TipHeight + 2 * Padding);

        public void Draw(Canvas canvas, Camera camera)
        {
            if (!IsShown) return;
            Rect unit = Painter.BoundsOf(director.Focus, camera), dossier = Dossier;
            var marker = new Rect(unit.X - 2, unit.Y + unit.Height + 4, unit.Width + 4, 2);
            canvas.Fill(marker.Grown(1), Painter.Panel);
            canvas.Fill(marker, Painter.Gold);
            canvas.Fill(Panel, Painter.Panel);
            canvas.Text(Shortened(Tip, 2, dossier.Width), dossier.X, Panel.Y + Padding, Painter.Gold);
            canvas.Fill(dossier, 0x303a55);
            int y = dossier.Y + 6;
            foreach (string line in Lines())
            {
                canvas.Text(Shortened(line, 1, dossier.Width - 12), dossier.X + 6, y, Painter.Ink, 1);
                y += LineHeight;
            }
        }

        void Describe()
        {
            TipSpecies = director.Focus.Species;
            Tip = director.Tier == Tier.Discovery ? NewSpecies + TipSpecies.Asset : $"{director.Focus.Name} the {TipSpecies.Asset}";
        }

        IEnumerable<string> Lines()
        {
            Unit unit = director.Focus;
            yield return $"Name: {unit.Name}";
            yield return $"Species: {unit.Species.Asset}";
            yield return $"Age: {(int)unit.Age}";
            if (settings.ShowWatchReasons) yield return $"Why: {director.Reason}";
        }

        static string Shortened(string text, int size, int width)
        {
            int most = (width + size) / (Canvas.WidthOf("m", size) + size);
            return text.Length <= most ? text : text.Substring(0, most - 2) + "..";
        }
    }
}
