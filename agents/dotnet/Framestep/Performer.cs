using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Framestep
{
    /// <summary>Carries out the requests of docs/protocol.md on the game.</summary>
    sealed class Performer
    {
        readonly Offer offer;
        readonly Mailbox mailbox;
        readonly Clock clock;
        readonly Events events;
        readonly GameLog log;
        bool stopsOnError, wasHeld;
        long seenFrame; // the last one that a runner which holds the game has had
        int width, height;

        public Performer(Offer offer, Mailbox mailbox, Clock clock, Events events, GameLog log)
        {
            this.offer = offer;
            this.mailbox = mailbox;
            this.clock = clock;
            this.events = events;
            this.log = log;
        }

        public Action Attached, Detached;
        public bool IsAttached { get; private set; }
        public Settings Settings { get; private set; }

        /// <summary>Yields null for each frame that it waits, and then the fields of the answer, each after a comma.</summary>
        public IEnumerable<string> Perform(Command command)
        {
            if (!command.IsFromShell)
            {
                if (!wasHeld) seenFrame = clock.Frame;
                wasHeld = command.Holds;
            }
            if (command.Detaches) Detach();
            IEnumerable<string> work = command.Start != null ? Start(command) : command.Look != null ? Look(command) : Batch(command);
            foreach (string fields in work)
            {
                // The events belong to the runner, even if a shell reads in between.
                string taken = fields == null || command.IsFromShell && command.OnlyReads ? "" : events.Take();
                yield return taken == "" ? fields : $"{fields},\"events\":[{taken}]";
            }
        }

        public void Detach()
        {
            if (!IsAttached) return;
            IsAttached = wasHeld = stopsOnError = false;
            events.Switch(false);
            foreach (PlayerInput release in offer.Player.Releases()) Guard(() => offer.Player.Deliver(release));
            log.Write("detach", "the game is its own again");
            Guard(Detached);
        }

        void Guard(Action code)
        {
            try
            {
                code?.Invoke();
            }
            catch (Exception thrown)
            {
                log.Write("error", Failure.Explain(thrown));
                events.Error(thrown);
            }
        }

        IEnumerable<string> Start(Command command)
        {
            Fields start = command.Start;
            if (start.Has("version") && start.Number("version") != Mailbox.Version)
            {
                yield return $",\"hello\":{{\"version\":{Mailbox.Version}}}";
                yield break;
            }
            Detach();
            double ratio = start.Has("dpr") ? start.Number("dpr") : 1;
            Settings = new Settings
            {
                Seed = (long)start.Number("seed"), Width = (int)Math.Round(start.Number("width") * ratio), Height = (int)Math.Round(start.Number("height") * ratio),
            };
            stopsOnError = start.Flag("stopOnError");
            clock.Set(command.From);
            events.Switch(IsAttached = true);
            log.Write("attach", $"seed {Settings.Seed}, {(command.Resets ? "with" : "without")} a reset");
            Guard(Attached);
            if (command.Resets && offer.Reset != null)
            {
                using (var reset = new Routine(offer.Reset.Bind(new List<object>()), clock, offer.Reset.MostTicks))
                {
                    while (reset.Advance())
                    {
                        yield return null;
                        clock.Set(command.From); // Tick 0 is when the reset has ended.
                    }
                    if (reset.Thrown != null) throw new InvalidOperationException("the game's reset failed: " + Failure.Explain(reset.Thrown));
                }
            }
            width = offer.Width();
            height = offer.Height();
            var hello = new { version = Mailbox.Version, host = "dotnet", abilities = offer.Abilities, width, height, hz = Clock.Hz, live = true, build = mailbox.Build };
            yield return ",\"hello\":" + ValueWriter.Write(offer.Shapes, hello);
        }

        IEnumerable<string> Look(Command command)
        {
            string layer = command.Look.Text("layer");
            if (offer.Screenshot == null || offer.Width() == 0) throw new InvalidOperationException("the game gives no picture. Register Window and Screenshot");
            if (layer != "" && !offer.Layers.Names.Contains(layer))
                throw new InvalidOperationException($"the game has no layer {Json.Quote(layer)}. It has {(offer.Layers.Names.Count == 0 ? "none" : QuoteAll(offer.Layers.Names))}");
            using (var capture = new Routine(layer == "" ? offer.Screenshot : offer.Layers[layer], clock, Routine.MostTicks))
            {
                while (capture.Advance()) yield return null;
                var picture = capture.Result as Picture;
                if (picture == null) throw new InvalidOperationException("the screenshot failed: " + (capture.Thrown == null ? "it gave no Picture" : Failure.Explain(capture.Thrown)));
                if (!command.IsFromShell && (offer.Width() != width || offer.Height() != height))
                {
                    yield return $",\"error\":\"the window was {width} × {height} when the game was opened, and has been resized. Open it again\",\"inconclusive\":true";
                    yield break;
                }
                string name = (command.IsFromShell ? "picture." : "runner-picture.") + picture.Format;
                File.Delete(mailbox.PathOf(name));
                mailbox.Replace(name, picture.Bytes);
                log.Write("picture", $"{offer.Width()} x {offer.Height()} at tick {clock.Tick} {layer}".TrimEnd());
                yield return $",\"picture\":{{\"format\":\"{picture.Format}\",\"bytes\":{picture.Bytes.Length},\"file\":\"{name}\"," +
                    $"\"width\":{offer.Width()},\"height\":{offer.Height()}}}";
            }
        }

        IEnumerable<string> Batch(Command command)
        {
            var results = new List<string>();
            long reached = command.From;
            foreach (Fields op in command.Ops ?? new List<Fields>())
            {
                switch (op.Text("op"))
                {
                    case "step":
                        long ticks = (long)op.Number("to") - reached;
                        reached += Math.Max(ticks, 0);
                        foreach (string frame in Step(ticks, command.Holds)) yield return frame;
                        break;
                    case "input":
                        PlayerInput input = offer.Player.Read(op.Object("input"));
                        log.Write("command", "input " + ValueWriter.Write(offer.Shapes, op.Raw("input")));
                        Guard(() => offer.Player.Deliver(input));
                        seenFrame = clock.Frame;
                        break;
                    case "read":
                        if (!command.Holds) log.Write("command", "read " + op.Text("name"));
                        results.Add(Result(() => Encode(op, offer.Readings[op.Text("name")].Bind(op.List("args"))())));
                        break;
                    default:
                        foreach (string result in Call(op))
                        {
                            if (result == null) yield return null;
                            else results.Add(result);
                        }
                        break;
                }
            }
            yield return $",\"results\":[{string.Join(",", results)}]";
        }

        IEnumerable<string> Step(long ticks, bool isHeld)
        {
            if (ticks <= 0) yield break;
            if (!isHeld) log.Write("command", $"step {ticks}");
            long end = clock.Tick + ticks;
            while ((isHeld ? clock.Frame == seenFrame : clock.Tick < end) && !(stopsOnError && events.HasError)) yield return null;
            seenFrame = clock.Frame;
        }

        /// <summary>Yields null for each frame that the game's code waits, and then its result.</summary>
        IEnumerable<string> Call(Fields op)
        {
            string kind = op.Text("op"), arguments = ValueWriter.Write(offer.Shapes, op.List("args"));
            string call = $"{op.Text("name")}({arguments.Substring(1, arguments.Length - 2)})";
            if (kind != "check") log.Write("command", $"{kind} {call}");
            Word word = null;
            Func<object> bound = null;
            string refusal = Result(() =>
            {
                word = Find(kind, op.Text("name"));
                bound = word.Bind(op.List("args"));
                return "null";
            });
            if (bound == null)
            {
                yield return refusal;
                yield break;
            }
            using (var routine = new Routine(bound, clock, word.MostTicks))
            {
                while (routine.Advance()) yield return null;
                if (kind == "check" && !routine.IsOverdue) yield return Result(() => Encode(op, Judge(call, routine)));
                else if (routine.Thrown != null) yield return Error(routine.Thrown);
                else yield return Result(() => routine.Result == null && !word.GivesValue ? ValueWriter.Undefined : Encode(op, routine.Result));
            }
        }

        Word Find(string kind, string name)
        {
            switch (kind)
            {
                case "call": return offer.Verbs[name];
                case "scenario": return offer.Scenarios[name];
                case "check": return offer.Checks[name];
                case "load": return offer.Load ?? throw new InvalidOperationException("the game has registered no Saves");
                default: throw new NoSuchName("op", kind, new[] { "step", "input", "read", "call", "scenario", "check", "load" });
            }
        }

        Outcome Judge(string call, Routine check)
        {
            object given = check.Result;
            Outcome outcome;
            if (check.Thrown != null) outcome = new Outcome(false, Failure.Explain(check.Thrown));
            else if (given == null || given is string) outcome = new Outcome(given == null, (string)given);
            else if (given is bool) outcome = (bool)given;
            else if (given is Outcome) outcome = new Outcome(((Outcome)given).Passed, ((Outcome)given).Reason);
            else throw new InvalidOperationException($"the check gave a {given.GetType().Name}. Give a bool, a string or an Outcome");
            log.Write("assert", $"{(outcome.Passed ? "PASS" : "FAIL")} {call} {outcome.Reason}".TrimEnd());
            return outcome;
        }

        string Encode(Fields op, object value)
        {
            double budget = op.Number("budget");
            IEnumerable<string> path = op.List("path").Select(key => Convert.ToString(key, System.Globalization.CultureInfo.InvariantCulture));
            return ValueWriter.Write(offer.Shapes, value, path, budget > 0 ? (int)Math.Min(budget, ValueWriter.Limit) : ValueWriter.Limit);
        }

        string Result(Func<string> encode)
        {
            try
            {
                return $"{{\"value\":{encode()}}}";
            }
            catch (Exception thrown)
            {
                return Error(thrown);
            }
        }

        string Error(Exception thrown)
        {
            string reason = Failure.Explain(thrown);
            log.Write("error", reason);
            var missing = Failure.Cause(thrown) as NoSuchName;
            string names = missing == null ? "" : $",\"wrong\":{Json.Quote(missing.Wrong)},\"names\":[{QuoteAll(missing.Names)}]";
            return $"{{\"error\":{Json.Quote(reason)}{names}}}";
        }

        static string QuoteAll(IEnumerable<string> names) => string.Join(",", names.Select(name => Json.Quote(name)));
    }
}
