using System;
using System.Collections.Generic;

namespace Framestep
{
    /// <summary>Keeps events for the next answer, while something is attached. Any thread may add one.</summary>
    sealed class Events
    {
        // framestep's own limits for a kind. One event more goes along, so that it can say that they were passed.
        const int MostEvents = 50000, MostText = 8 << 20;

        sealed class Usage { public int Events, Text; }

        readonly List<string> waiting = new List<string>(); // Each lacks its end, and gets it with its tick.
        readonly Dictionary<string, Usage> usage = new Dictionary<string, Usage>();
        readonly Clock clock;
        volatile bool isOn, hasError;
        int stamped;

        public Events(Clock clock) { this.clock = clock; }

        public bool IsOn => isOn;
        public bool HasError => hasError;

        public void Switch(bool on)
        {
            isOn = on;
            Take();
        }

        public void Log(string level, string message) => Add("log", $"{{\"level\":{Json.Quote(level)},\"message\":{Json.Quote(message)}}}");

        public void Error(string message, string source, string stack) =>
            Add("error", $"{{\"message\":{Json.Quote(message)},\"source\":{Json.Quote(source)},\"stack\":{Json.Quote(stack)}}}");

        public void Error(Exception thrown)
        {
            Exception cause = Failure.Cause(thrown);
            Error($"{cause.GetType().Name}: {cause.Message}", Failure.Place(cause), cause.StackTrace ?? "");
        }

        public void Add(string kind, string data)
        {
            lock (waiting)
            {
                if (!isOn) return;
                if (!usage.TryGetValue(kind, out Usage used)) used = usage[kind] = new Usage();
                if (used.Events > MostEvents || used.Text > MostText) return;
                used.Events++;
                used.Text += data.Length;
                hasError |= kind == "error";
                waiting.Add($"{{\"kind\":{Json.Quote(kind)},\"data\":{data}");
            }
        }

        /// <summary>Gives the current tick to those that have none. What happens between two frames belongs to the later.</summary>
        public void Stamp()
        {
            if (!isOn) return;
            lock (waiting)
            {
                for (; stamped < waiting.Count; stamped++) waiting[stamped] += $",\"tick\":{clock.Tick}}}";
            }
        }

        /// <summary>Gives those so far, with commas between them, and forgets them.</summary>
        public string Take()
        {
            lock (waiting)
            {
                Stamp();
                string taken = string.Join(",", waiting);
                stamped = 0;
                waiting.Clear();
                usage.Clear();
                hasError = false;
                return taken;
            }
        }
    }
}
