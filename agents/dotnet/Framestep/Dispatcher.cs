using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;

namespace Framestep
{
    /// <summary>Decides which commands run, and runs them in order, each at most once.</summary>
    sealed class Dispatcher : IDisposable
    {
        const int MostQueued = 100000, RememberedIds = 100000;
        const int LongestHoldMs = 15000, UpkeepMs = 1000;

        readonly Mailbox mailbox;
        readonly Performer performer;
        readonly Clock clock;
        readonly GameLog log;
        readonly Inbox inbox;
        readonly Outbox outbox;
        readonly Stopwatch sinceUpkeep = new Stopwatch(), sinceAnswer = new Stopwatch();
        readonly HashSet<string> usedIds = new HashSet<string>();
        readonly Queue<string> idsByAge = new Queue<string>();
        Queue<Command> queue = new Queue<Command>(); // The first is under way while there is work.
        IEnumerator<string> work;
        Runner runner;
        bool isOpen, isHeld;

        public Dispatcher(Mailbox mailbox, Performer performer, Clock clock, GameLog log)
        {
            this.mailbox = mailbox;
            this.performer = performer;
            this.clock = clock;
            this.log = log;
            inbox = new Inbox(mailbox, Accept);
            outbox = new Outbox(mailbox);
        }

        /// <summary>Does one frame's work. While a runner holds the game, that lasts until it asks for the next frame.</summary>
        public void RunFrame()
        {
            if (!sinceUpkeep.IsRunning || sinceUpkeep.ElapsedMilliseconds > UpkeepMs)
            {
                sinceUpkeep.Restart();
                if (isOpen) mailbox.IsOurs();
                else Open();
            }
            // With nobody there, every other frame is soon enough.
            if (runner == null && queue.Count == 0 && clock.Frame % 2 == 0) return;
            while (isOpen)
            {
                CheckRunner();
                inbox.Read();
                RunQueue();
                outbox.Flush();
                if (queue.Count == 0) inbox.DropReceipts();
                if (!isHeld || work != null || sinceAnswer.ElapsedMilliseconds > LongestHoldMs) return;
                Thread.Sleep(1);
            }
        }

        public void Dispose()
        {
            if (!isOpen) return;
            Cancel(command => true, "the game has ended");
            performer.Detach();
            inbox.Dispose();
            outbox.Flush();
            inbox.DropReceipts();
            mailbox.Withdraw();
        }

        /// <summary>Refuses all that an earlier run has left unanswered, and only then announces the game.</summary>
        void Open()
        {
            mailbox.Prepare();
            string[] taken = Directory.GetFiles(mailbox.Folder, Mailbox.TakenPrefix + "*.jsonl").OrderBy(path => path, StringComparer.Ordinal).ToArray();
            string commands = mailbox.PathOf(Mailbox.Commands), waiting = mailbox.PathOf($"{Mailbox.TakenPrefix}{mailbox.Boot}.jsonl");
            if (File.Exists(commands)) Files.Move(commands, waiting);
            var answered = new HashSet<string>(new[] { Mailbox.OldResults, Mailbox.Results }.Where(name => taken.Length > 0)
                .SelectMany(name => Inbox.LeftIn(mailbox.PathOf(name))).Where(answer => answer.IsWhole && answer.IsFromShell).Select(answer => answer.Id));
            foreach (Command left in taken.SelectMany(Inbox.LeftIn).Where(left => left.IsFromShell && (left.Id == null || !answered.Contains(left.Id))))
                Refuse(left, "the game ended while it had this command, so whether it ran is unknown. It will not run again");
            foreach (Command left in Inbox.LeftIn(waiting).Where(left => left.IsFromShell))
                Refuse(left, "this command was written before the game started, and has not run");
            outbox.Rotate();
            File.Delete(mailbox.PathOf(Mailbox.LastResult));
            outbox.Flush();
            foreach (string path in taken.Concat(new[] { waiting })) File.Delete(path);
            mailbox.Announce();
            isOpen = true;
            log.Write("mailbox", $"{mailbox.Folder}, build {mailbox.Build}");
        }

        void CheckRunner()
        {
            if (runner == null || runner.IsAlive()) return;
            Runner gone = runner;
            runner = null;
            isHeld = false;
            Cancel(command => !command.IsFromShell, "the game has let go of this runner");
            performer.Detach();
            gone.Revoke();
        }

        void Cancel(Func<Command, bool> isDoomed, string reason)
        {
            if (work != null && isDoomed(queue.Peek()))
            {
                work.Dispose();
                work = null;
            }
            foreach (Command command in queue.Where(isDoomed)) Refuse(command, reason + " before the command was over");
            queue = new Queue<Command>(queue.Where(command => !isDoomed(command)));
        }

        void Accept(Command command)
        {
            if (command.Problem != null) Refuse(command, command.Problem);
            else if (command.IsFromShell) AcceptFromShell(command);
            else if (command.Boot != mailbox.Boot) Refuse(command, "the game has started again since this runner attached, so the command has not run");
            else if (runner?.Session == command.Session || Admit(command)) AcceptFromRunner(command);
        }

        void AcceptFromShell(Command command)
        {
            CheckRunner();
            if (runner != null && !command.OnlyReads) Refuse(command, $"{runner.Name()} has the game, so only \"read\" and \"look\" can run. This command has not");
            else if (queue.Count >= MostQueued) Refuse(command, $"{MostQueued} commands are waiting already, so this one has not run");
            else if (command.Id != null && !Remember(command.Id))
                Refuse(command, "a command with this id was taken before, so this one has not run. Give each a new id, or none");
            else queue.Enqueue(command);
        }

        bool Remember(string id)
        {
            if (!usedIds.Add(id)) return false;
            idsByAge.Enqueue(id);
            if (idsByAge.Count > RememberedIds) usedIds.Remove(idsByAge.Dequeue());
            return true;
        }

        bool Admit(Command command)
        {
            CheckRunner();
            var candidate = new Runner(mailbox, command.Session);
            if (command.Start == null || !candidate.IsAlive()) Refuse(command, "the game has let go of this runner, whose lease had gone or run out");
            else if (runner != null) Refuse(command, $"{runner.Name()} has the game");
            else runner = candidate;
            return runner == candidate;
        }

        /// <summary>A runner sends a command until it has the answer. It runs once; each copy gets the answer again, or a note.</summary>
        void AcceptFromRunner(Command command)
        {
            if (command.Number > runner.Accepted && command.HasRequest)
            {
                runner.Accepted = command.Number;
                queue.Enqueue(command);
            }
            else if (command.Number == runner.Answered && runner.LastAnswer != null) outbox.Note(runner.LastAnswer);
            else
            {
                string behind = queue.Count > 0 && queue.Peek().IsFromShell ? ",\"queued\":true" : "";
                outbox.Note($"{command.Address}\"tick\":{clock.Tick},\"more\":true{behind}}}");
            }
        }

        void RunQueue()
        {
            while (queue.Count > 0)
            {
                Command command = queue.Peek();
                if (work == null)
                {
                    work = performer.Perform(command).GetEnumerator();
                    if (!command.IsFromShell) isHeld = command.Holds;
                }
                string body = Advance();
                if (body == null) return;
                work.Dispose();
                work = null;
                string answer = $"{queue.Dequeue().Address}\"tick\":{clock.Tick}{body}}}";
                outbox.Answer(answer);
                if (command.IsFromShell) continue;
                runner.Answered = command.Number;
                runner.LastAnswer = answer;
                sinceAnswer.Restart();
            }
        }

        string Advance()
        {
            try
            {
                work.MoveNext();
                return work.Current;
            }
            catch (Exception thrown)
            {
                string reason = thrown is FormatException ? thrown.Message : Failure.Explain(thrown);
                log.Write("error", reason);
                return $",\"error\":{Json.Quote(reason)}";
            }
        }

        void Refuse(Command command, string reason)
        {
            log.Write("refused", reason);
            outbox.Answer($"{command.Address}\"tick\":{clock.Tick},\"error\":{Json.Quote(reason)},\"inconclusive\":true}}");
        }
    }
}
