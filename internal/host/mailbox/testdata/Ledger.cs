// A game for the mailbox's tests. It writes what happens to it into a ledger, and runs frames as fast as it can.
// Its clock counts them. The arguments are the mailbox and the ledger.

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Framestep;

enum Mood { Calm, Wild }

struct Vector
{
    public float X, Y;
    public Vector Flipped => new Vector { X = Y, Y = X };
}

sealed class Node
{
    public string URLPath;
    public Node Next;
    public Action Ignored = () => { };
    public int Broken => throw new NotSupportedException("no");
}

sealed class Order
{
    public string Name = "";
    public Mood Mood = Mood.Calm;
    public List<int> Counts = null;
    public Dictionary<string, double> Prices { get; set; }
}

static class Ledger
{
    static StreamWriter ledger;
    static long frame;

    static void Main(string[] arguments)
    {
        var commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        commas.NumberFormat.NumberDecimalSeparator = ",";
        Thread.CurrentThread.CurrentCulture = commas;
        ledger = new StreamWriter(new FileStream(arguments[1], FileMode.Append, FileAccess.Write, FileShare.ReadWrite)) { AutoFlush = true, NewLine = "\n" };
        var agent = new Agent(arguments[0]);
        Offer(agent);
        for (; ; frame++)
        {
            agent.Update(frame / 60.0);
            Thread.Sleep(1);
        }
    }

    static void Offer(Agent agent)
    {
        agent.OnAttach(() => ledger.WriteLine("attach"));
        agent.OnReset(() => ledger.WriteLine("reset"));
        agent.OnDetach(() => ledger.WriteLine("detach"));
        agent.OnInput(Devices.Keyboard, input => ledger.WriteLine(input.Code + (input.Down ? " down" : " up")));
        agent.State(() => new { frame });
        agent.Verb("mark", "", (string text) => ledger.WriteLine(text));
        agent.Verb("frame", "", () => frame);
        agent.Verb("wait", "", (int frames) => WaitFor(frames)).Within(1000000);
        agent.Verb("forever", "", () => Wait.Until(() => false)).Within(5);
        agent.Verb("later", "", () => Task.Run(() => 7));
        agent.Verb("crash", "", () => new Node().Next.Next);
        agent.Verb("freeze", "", () => Thread.Sleep(Timeout.Infinite));
        agent.Verb("order", "", (Order order, long big) => new { order, big }).Defaults(0L);
        agent.Verb("echo", "", (object value) => value);
        agent.Verb("values", "", () => Values());
        agent.Verb("endless", "", () => Count());
    }

    static IEnumerator WaitFor(int frames)
    {
        try
        {
            ledger.WriteLine("waiting");
            for (int i = 0; i < frames; i++) yield return null;
            yield return Wait.Result(frames);
        }
        finally
        {
            ledger.WriteLine("waited");
        }
    }

    static IEnumerable<int> Count()
    {
        for (int i = 0; ; i++) yield return i;
    }

    static object Values()
    {
        var ring = new Node { URLPath = "é\n\"😀" };
        ring.Next = ring;
        return new
        {
            deep = new[] { new[] { ring } }, ring, at = new Vector { X = 0.1f, Y = float.NaN }, big = long.MaxValue, mood = Mood.Wild,
            map = new Dictionary<int, double> { [1] = 1.5 }, set = new HashSet<string> { "a" }, keys = new Dictionary<string, bool> { ["$"] = true },
            query = new[] { 1, 2 }.Select(n => n * 2),
        };
    }
}
