using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Framestep
{
    /// <summary>
    /// Lets framestep drive a running game through a folder, as the target <c>mailbox:FOLDER</c>. Register what the game
    /// offers, and then call <see cref="Update"/> once a frame. Every function that is registered runs inside that call.
    /// </summary>
    public sealed class Agent : IDisposable
    {
        readonly Offer offer = new Offer();
        readonly Clock clock = new Clock();
        readonly GameLog log = new GameLog();
        readonly Events events;
        readonly Mailbox mailbox;
        readonly Performer performer;
        readonly Dispatcher dispatcher;
        bool isUpdating, isDisposed;
        string trouble;

        /// <summary>Makes an agent whose build is the assembly that calls this. It touches no file before the first Update.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public Agent(string folder) : this(folder, Assembly.GetCallingAssembly()) { }

        /// <summary>Makes an agent whose build is the assembly <paramref name="mod"/>.</summary>
        public Agent(string folder, Assembly mod)
        {
            bool hasFile = !mod.IsDynamic && File.Exists(mod.Location);
            mailbox = new Mailbox(folder)
            {
                Build = $"{mod.GetName().Name} {mod.ManifestModule.ModuleVersionId.ToString("N").Substring(0, 8)}",
                Built = hasFile ? File.GetLastWriteTimeUtc(mod.Location) : DateTime.UtcNow,
            };
            events = new Events(clock);
            performer = new Performer(offer, mailbox, clock, events, log);
            dispatcher = new Dispatcher(mailbox, performer, clock, log);
        }

        /// <summary>Tells whether a test has the game.</summary>
        public bool IsAttached => performer.IsAttached;

        /// <summary>The options of the test that has the game.</summary>
        public Settings Settings => performer.Settings;

        /// <summary>Runs the commands that are due. Call it once a frame on the main thread, with a clock that no game speed reaches. It never throws.</summary>
        public void Update(double unscaledSeconds)
        {
            if (isUpdating || isDisposed) return;
            isUpdating = true;
            try
            {
                clock.BeginFrame(unscaledSeconds);
                dispatcher.RunFrame();
                events.Stamp();
            }
            catch (Exception thrown)
            {
                Complain(thrown);
            }
            finally
            {
                isUpdating = false;
            }
        }

        /// <summary>Detaches any test, and says that the game has gone.</summary>
        public void Dispose()
        {
            if (isDisposed) return;
            isDisposed = true;
            try
            {
                dispatcher.Dispose();
            }
            catch (Exception thrown)
            {
                Complain(thrown);
            }
        }

        void Complain(Exception thrown)
        {
            if (thrown.Message != trouble) log.Write("error", $"cannot use the mailbox {mailbox.Folder}: {trouble = thrown.Message}");
        }

        /// <summary>Runs when a test attaches, before its reset.</summary>
        public void OnAttach(Action code) => performer.Attached += code;

        /// <summary>Runs when a test lets go, and within 5 s of its death.</summary>
        public void OnDetach(Action code) => performer.Detached += code;

        /// <summary>Puts the game where every test starts, unless it was opened with <c>reset: false</c>.</summary>
        public Word OnReset(Action code) => offer.Reset = new Word("reset", "", code);

        /// <summary>The same, for a reset that waits.</summary>
        public Word OnReset(Func<IEnumerator> code) => offer.Reset = new Word("reset", "", code);

        /// <summary>Takes the input of those devices. Whatever a test still holds when it detaches is released.</summary>
        public void OnInput(Devices devices, Action<PlayerInput> handler)
        {
            offer.Player.Devices = devices;
            offer.Player.Handler = handler;
        }

        /// <summary>Offers <c>game.debug.NAME(…)</c>. It may wait: see <see cref="Wait"/>. What it throws is its error.</summary>
        public Word Verb(string name, string help, Delegate code) => offer.Verbs.Add(name, new Word(name, help, code));

        public Word Verb(string name, string help, Action code) => Verb(name, help, (Delegate)code);
        public Word Verb<A>(string name, string help, Action<A> code) => Verb(name, help, (Delegate)code);
        public Word Verb<A, B>(string name, string help, Action<A, B> code) => Verb(name, help, (Delegate)code);
        public Word Verb<A, B, C>(string name, string help, Action<A, B, C> code) => Verb(name, help, (Delegate)code);
        public Word Verb<R>(string name, string help, Func<R> code) => Verb(name, help, (Delegate)code);
        public Word Verb<A, R>(string name, string help, Func<A, R> code) => Verb(name, help, (Delegate)code);
        public Word Verb<A, B, R>(string name, string help, Func<A, B, R> code) => Verb(name, help, (Delegate)code);
        public Word Verb<A, B, C, R>(string name, string help, Func<A, B, C, R> code) => Verb(name, help, (Delegate)code);

        /// <summary>Offers <c>expect(game).toPass(NAME, …)</c>. See <see cref="Outcome"/> for what it gives. One that throws has not passed.</summary>
        public Word Check(string name, string help, Delegate code) => offer.Checks.Add(name, new Word(name, help, code));

        public Word Check<R>(string name, string help, Func<R> code) => Check(name, help, (Delegate)code);
        public Word Check<A, R>(string name, string help, Func<A, R> code) => Check(name, help, (Delegate)code);
        public Word Check<A, B, R>(string name, string help, Func<A, B, R> code) => Check(name, help, (Delegate)code);

        /// <summary>Offers <c>game.scenario(NAME)</c>, a named set-up.</summary>
        public Word Scenario(string name, string help, Action code) => offer.Scenarios.Add(name, new Word(name, help, code));

        /// <summary>The same, for a set-up that waits.</summary>
        public Word Scenario(string name, string help, Func<IEnumerator> code) => offer.Scenarios.Add(name, new Word(name, help, code));

        /// <summary>Gives <c>game.state</c>: public fields and properties, in lower camel case.</summary>
        public void State(Func<object> read) => offer.State = read;

        /// <summary>Shows each value of a type as something else, such as an engine's object as its name.</summary>
        public void Show<T>(Func<T, object> replace) => offer.Shapes.Show(typeof(T), value => replace((T)value));

        /// <summary>Says when the boot is over, for <c>status().phase</c>.</summary>
        public void Ready(Func<bool> read) => offer.Ready = read;

        /// <summary>Says when <c>settle()</c> may end.</summary>
        public void Settled(Func<bool> read) => offer.Settled = read;

        /// <summary>Gives the game's own words in <c>summary()</c>.</summary>
        public void Summary(Func<string> read) => offer.Summary = read;

        /// <summary>Gives <c>status().game</c>.</summary>
        public void Status(Func<object> read) => offer.Status = read;

        /// <summary>Adds a page to <c>help()</c>.</summary>
        public void Help(string page) => offer.Help = page;

        /// <summary>Adds a value to <c>diagnostics()</c>.</summary>
        public void Diagnostic(string name, Func<object> read) => offer.Diagnostics.Add(name, read);

        /// <summary>Names a rectangle, which is null while it is not on screen.</summary>
        public void Region(string name, Func<Box?> read) => offer.Regions.Add(name, read);

        /// <summary>Gives <c>texts()</c>, which <c>toFit</c> needs too.</summary>
        public void Texts(Func<IEnumerable<ScreenText>> read) => offer.AddReading("texts", () => read());

        /// <summary>Gives any other reading of docs/protocol.md, such as "camera".</summary>
        public void Reading(string name, Func<object> read) => offer.AddReading(name, read);

        /// <summary>The same, for one that takes an argument, such as "project".</summary>
        public void Reading<A>(string name, Func<A, object> read) => offer.Readings.Add(name, new Word(name, "", read));

        /// <summary>Offers <c>save()</c> and <c>load()</c>. A load refuses a save by throwing.</summary>
        public void Saves(Func<string> save, Action<string> load)
        {
            offer.AddReading("save", () => save());
            offer.Load = new Word("load", "", load);
        }

        /// <summary>Gives the size of the window in device pixels.</summary>
        public void Window(Func<int> width, Func<int> height)
        {
            offer.Width = width;
            offer.Height = height;
        }

        /// <summary>Makes positions design units of a stage that is scaled to fit the window, and centred. Without it they are device pixels.</summary>
        public void DesignSize(double width, double height) => offer.Design = new Box(0, 0, width, height);

        /// <summary>Gives a picture of the window.</summary>
        public void Screenshot(Func<Picture> take) => offer.Screenshot = () => take();

        /// <summary>The same, for a source that waits and then yields <c>Wait.Result(picture)</c>.</summary>
        public void Screenshot(Func<IEnumerator> take) => offer.Screenshot = () => take();

        /// <summary>Gives a picture of one layer of the window.</summary>
        public void Layer(string name, Func<Picture> take) => offer.Layers.Add(name, () => take());

        /// <summary>Sends the agent's line for each command, assertion and picture there, and not to the console. Null drops them.</summary>
        public void LogTo(Action<string> write) => log.Sink = write;

        /// <summary>Makes each line of the console a <c>log</c> event.</summary>
        public void CaptureConsole()
        {
            Func<bool> isWanted = () => events.IsOn && !GameLog.IsWriting;
            Console.SetOut(new LineTap(Console.Out, isWanted, line => Log(line)));
            Console.SetError(new LineTap(Console.Error, isWanted, line => Log(line, "error")));
        }

        /// <summary>Adds a <c>log</c> event. Any thread may call it.</summary>
        public void Log(string message, string level = "log")
        {
            if (events.IsOn && !GameLog.IsWriting) events.Log(level, message ?? "");
        }

        /// <summary>Reports an exception of the game's, which fails the test. Any thread may call it.</summary>
        public void Error(Exception thrown)
        {
            if (events.IsOn) events.Error(thrown);
        }

        /// <summary>The same, for an engine that gives exceptions as text.</summary>
        public void Error(string message, string stack)
        {
            if (events.IsOn) events.Error(message ?? "", "", stack ?? "");
        }

        /// <summary>Adds an event of the game's own, whose fields are those of data. Call it on the main thread.</summary>
        public void Emit(string kind, object data = null)
        {
            if (!events.IsOn) return;
            try
            {
                if (string.IsNullOrEmpty(kind)) throw new ArgumentException("an event needs a kind");
                object shown = data ?? new object();
                bool hasFields = offer.Shapes.Resolve(ref shown).Form == Form.Object;
                events.Add(kind, ValueWriter.Write(offer.Shapes, hasFields ? shown : new { value = shown }));
            }
            catch (Exception thrown)
            {
                events.Error(thrown);
            }
        }
    }
}
