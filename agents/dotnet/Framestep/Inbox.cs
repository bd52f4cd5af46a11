using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Framestep
{
    /// <summary>
    /// Reads commands.jsonl. It takes the file away by renaming it before it reads a line, so there is no
    /// position to lose when someone rewrites, cuts or deletes it, and no line is ever read twice.
    /// </summary>
    sealed class Inbox : IDisposable
    {
        const int LongestLine = 64 << 20, MostOpen = 8;
        const int EagerPolls = 8, LazyInterval = 16; // of the files that stay open

        /// <summary>A file that has been taken. It stays open for a writer that had opened it before.</summary>
        sealed class Taken
        {
            public FileStream Stream;
            public bool IsFromShell;
        }

        readonly Mailbox mailbox;
        readonly Action<Command> accept;
        readonly Files.Watch commands;
        readonly List<Taken> open = new List<Taken>();
        readonly List<string> receipts = new List<string>();
        readonly byte[] chunk = new byte[16 << 10];
        MemoryStream line = new MemoryStream();
        Taken lineSource, latest;
        int carried; // how much of the line came from an earlier file
        long takes, turns, polls; // polls since the last text
        bool isSkipping;

        public Inbox(Mailbox mailbox, Action<Command> accept)
        {
            this.mailbox = mailbox;
            this.accept = accept;
            commands = new Files.Watch(mailbox.PathOf(Mailbox.Commands));
        }

        /// <summary>Hands over each new command. If there is none, it allocates nothing.</summary>
        public void Read()
        {
            if (commands.HasContent()) Take();
            else if (latest != null && (++polls <= EagerPolls || polls % LazyInterval == 0))
            {
                Drain(latest);
                Drain(open[(int)(turns++ % open.Count)]);
            }
        }

        /// <summary>Deletes the files that have been taken, once every command in them has its answer.</summary>
        public void DropReceipts()
        {
            if (receipts.Count == 0) return;
            string[] paths = receipts.ToArray();
            receipts.Clear();
            foreach (string path in paths) File.Delete(path);
        }

        public void Dispose()
        {
            foreach (Taken taken in open) taken.Stream.Dispose();
            open.Clear();
            latest = null;
        }

        /// <summary>Reads a file that an earlier run has left.</summary>
        public static IEnumerable<Command> LeftIn(string path) =>
            File.Exists(path) ? File.ReadAllLines(path).Select(Trim).Where(text => text != "").Select(Command.Parse) : new Command[0];

        void Take()
        {
            if (!mailbox.IsOurs()) return;
            string path = mailbox.PathOf($"{Mailbox.TakenPrefix}{mailbox.Boot}-{++takes:D12}.jsonl");
            var taken = new Taken();
            try
            {
                Files.Move(mailbox.PathOf(Mailbox.Commands), path);
                taken.Stream = new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete, 1);
            }
            catch (IOException)
            {
                return; // It has gone, or on Windows its writer still has it open.
            }
            foreach (Taken earlier in open) Drain(earlier);
            if (open.Count == MostOpen) Close(open.Find(earlier => !earlier.IsFromShell) ?? open[0]);
            open.Add(latest = taken);
            Drain(taken);
            if (taken.IsFromShell) receipts.Add(path);
            else File.Delete(path);
        }

        void Close(Taken taken)
        {
            open.Remove(taken);
            taken.Stream.Dispose();
        }

        void Drain(Taken taken)
        {
            int count = taken.Stream.Read(chunk, 0, chunk.Length);
            if (count == 0) return;
            if (taken != lineSource)
            {
                carried = (int)line.Length;
                isSkipping = false;
            }
            lineSource = latest = taken;
            polls = 0;
            for (; count > 0; count = taken.Stream.Read(chunk, 0, chunk.Length))
            {
                for (int start = 0, end; start < count; start = end + 1)
                {
                    end = Array.IndexOf(chunk, (byte)'\n', start, count - start);
                    Append(start, (end < 0 ? count : end) - start);
                    if (end < 0) break;
                    EndLine(true);
                }
            }
            // A whole object needs no line end: nothing that follows could belong to it.
            if (line.Length > 0 && line.GetBuffer()[line.Length - 1] == '}') EndLine(false);
        }

        void Append(int start, int count)
        {
            if (isSkipping) return;
            line.Write(chunk, start, count);
            if (line.Length <= LongestLine) return;
            Clear();
            isSkipping = true;
            Accept(new Command { Problem = $"a line is over {LongestLine >> 20} MB long, and has not run" });
        }

        void EndLine(bool hasEnd)
        {
            Command command = ParsePart(0, (int)line.Length);
            if (carried > 0 && command?.IsWhole != true)
            {
                // The start came from another file. If the rest stands by itself, that start was torn.
                Command rest = ParsePart(carried, (int)line.Length - carried);
                if (rest?.IsWhole == true)
                {
                    Accept(ParsePart(0, carried));
                    command = rest;
                }
            }
            if (!hasEnd && command?.IsWhole != true) return;
            Clear();
            Accept(command);
        }

        void Clear()
        {
            if (line.Capacity > chunk.Length) line = new MemoryStream();
            line.SetLength(0);
            carried = 0;
            isSkipping = false;
        }

        Command ParsePart(int start, int count)
        {
            string text = Trim(Encoding.UTF8.GetString(line.GetBuffer(), start, count));
            if (text.IndexOf('\0') >= 0 && text.Length > 1 && (text[0] == '\uFFFD' || text[0] == '\0' || text[1] == '\0'))
                return new Command { Problem = "this line is in UTF-16, and has not run. Write UTF-8; in PowerShell, with Add-Content -Encoding utf8" };
            return text == "" || text == "\0" ? null : Command.Parse(text);
        }

        static string Trim(string text) => text.Trim(' ', '\t', '\r', '\uFEFF');

        void Accept(Command command)
        {
            if (command == null) return;
            lineSource.IsFromShell |= command.IsFromShell;
            accept(command);
        }
    }
}
