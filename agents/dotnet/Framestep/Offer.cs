using System;
using System.Collections.Generic;
using System.Linq;

namespace Framestep
{
    /// <summary>All that a game has registered, and the readings that follow from it.</summary>
    sealed class Offer
    {
        public readonly Shapes Shapes = new Shapes();
        public readonly Named<Word> Verbs = new Named<Word>("verb"), Scenarios = new Named<Word>("scenario"), Checks = new Named<Word>("check");
        public readonly Named<Word> Readings = new Named<Word>("reading");
        public readonly Named<Func<object>> Diagnostics = new Named<Func<object>>("diagnostic"), Layers = new Named<Func<object>>("layer");
        public readonly Named<Func<Box?>> Regions = new Named<Func<Box?>>("region");
        public readonly Player Player = new Player();

        public Word Reset, Load;
        public Func<object> State = () => new object(), Status, Screenshot;
        public Func<string> Summary = () => "";
        public Func<bool> Ready = () => true, Settled;
        public Func<int> Width = () => 0, Height = () => 0;
        public Box? Design;
        public string Help = "";

        public Offer()
        {
            AddReading("state", () => State());
            AddReading("status", ReadStatus);
            AddReading("settled", () => new { said = Settled?.Invoke(), busy = !Ready() });
            AddReading("vocabulary", () => new { verbs = List(Verbs), scenarios = List(Scenarios), checks = List(Checks), help = Help });
            AddReading("diagnostics", () => Diagnostics.Names.Select(ReadDiagnostic));
            AddReading("viewport", ReadViewport);
            AddReading("regions", ReadRegions);
            Readings.Add("region", new Word("region", "", new Func<string, Box>(ReadRegion)));
        }

        public IEnumerable<string> Abilities =>
            new[] { "debug", "scenarios", "checks" }.Concat(Readings.Names).Concat(Player.Abilities)
                .Concat(Screenshot == null ? new string[0] : new[] { "picture" })
                .Concat(Layers.Names.Count == 0 ? new string[0] : new[] { "layers" });

        public void AddReading(string name, Func<object> read) => Readings.Add(name, new Word(name, "", read));

        static object List(Named<Word> words) => words.Names.Select(name => new { name, @params = words[name].Signature, help = words[name].Help });

        object ReadStatus()
        {
            var status = new Dictionary<string, object> { ["phase"] = Ready() ? "ready" : "booting", ["summary"] = Summary() ?? "" };
            if (Status != null) status["game"] = Status();
            return status;
        }

        object ReadDiagnostic(string name)
        {
            try
            {
                return new { name, value = Diagnostics[name]() };
            }
            catch (Exception thrown)
            {
                return new { name, value = (object)null, error = Failure.Explain(thrown) };
            }
        }

        object ReadViewport()
        {
            Box design = Design ?? new Box(0, 0, Width(), Height());
            double scale = Width() > 0 && Height() > 0 ? Math.Min(Width() / design.Width, Height() / design.Height) : 1;
            return new { scale, offsetX = (Width() - design.Width * scale) / 2, offsetY = (Height() - design.Height * scale) / 2 };
        }

        object ReadRegions() =>
            Regions.Names.Select(name => new { name, bounds = Regions[name]() }).Where(region => region.bounds != null)
                .ToDictionary(region => region.name, region => region.bounds);

        Box ReadRegion(string name) => Regions[name]() ?? throw new InvalidOperationException($"the region {Json.Quote(name)} is not on screen now");
    }
}
