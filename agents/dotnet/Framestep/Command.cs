using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace Framestep
{
    /// <summary>One line of commands.jsonl.</summary>
    sealed class Command
    {
        static readonly Regex IdInText = new Regex("^\\s*\\{\\s*\"id\"\\s*:\\s*(\"[^\"\\\\\\x00-\\x1f]{0,200}\"|[1-9][0-9]{0,14}(?=\\s*,))");

        /// <summary>Why it cannot run, or null.</summary>
        public string Problem;
        /// <summary>False for a line that is not a JSON object.</summary>
        public bool IsWhole;
        /// <summary>As JSON, or null.</summary>
        public string Id;
        /// <summary>That of the runner that sent it. It is empty for a line from a shell.</summary>
        public string Session = "";
        public string Boot;
        public long Number, From;
        public bool Holds, Detaches, Resets;
        public Fields Start, Look;
        public List<Fields> Ops;

        public bool IsFromShell => Session == "";
        public bool HasRequest => Start != null || Look != null || Ops != null || Detaches;
        public bool OnlyReads => Look != null || Ops != null && Ops.All(op => op.Text("op") == "read");

        /// <summary>The start of each line that answers it.</summary>
        public string Address => (IsFromShell ? "{" : $"{{\"session\":{Json.Quote(Session)},") + (Id == null ? "" : $"\"id\":{Id},");

        public static Command Parse(string line)
        {
            var command = new Command();
            try
            {
                var fields = new Fields(Json.Parse(line), "a command");
                command.IsWhole = true;
                command.Read(fields);
            }
            catch (FormatException fault)
            {
                Match id = IdInText.Match(line);
                command.Id = command.Id ?? (id.Success ? id.Groups[1].Value : null);
                command.Problem = $"this line is not a command, and has not run: {fault.Message}. It starts {line.Substring(0, Math.Min(line.Length, 80))}";
            }
            return command;
        }

        void Read(Fields fields)
        {
            object id = fields.Raw("id");
            if (id is double number && !double.IsInfinity(number))
            {
                Id = number.ToString("R", CultureInfo.InvariantCulture);
                Number = (long)number;
            }
            else if (id is string text && text.Length <= 200) Id = Json.Quote(text);
            else if (id != null) throw new FormatException("\"id\" must be a number, or text of at most 200 letters");
            Session = fields.Text("session");
            if (Session.Length > 64 || !Session.All(char.IsLetterOrDigit)) throw new FormatException("\"session\" must be at most 64 letters and digits");
            Boot = fields.Text("boot");
            From = (long)fields.Number("from");
            Holds = fields.Flag("hold");
            Detaches = fields.Flag("detach");
            Resets = !fields.Has("reset") || fields.Flag("reset");
            Start = fields.Object("start");
            Look = fields.Object("look");
            if (fields.Has("ops")) Ops = fields.List("ops").ConvertAll(op => new Fields(op, "an op"));
            if (Ops != null && Ops.Any(op => op.Text("op") == "")) throw new FormatException("each op needs an \"op\", such as \"call\"");
            if (IsFromShell && !HasRequest) throw new FormatException("it needs one of \"ops\", \"look\", \"start\" and \"detach\"");
        }
    }
}
