using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;
using System.Threading.Tasks;

namespace Framestep
{
    /// <summary>
    /// What a function that waits can yield. Such a function gives an IEnumerator, as a coroutine of Unity does, or a
    /// Task. It may also yield null for one frame, another IEnumerator, or a Task.
    /// </summary>
    public static class Wait
    {
        /// <summary>Waits until the condition holds, which may be at once.</summary>
        public static IEnumerator Until(Func<bool> condition)
        {
            while (!condition()) yield return null;
        }

        /// <summary>Waits for that long on the game's unscaled clock.</summary>
        public static object Seconds(double seconds) => new Pause { Seconds = seconds };

        /// <summary>Ends the function, and gives the test this result.</summary>
        public static object Result(object value) => new Ending { Value = value };

        internal sealed class Pause { public double Seconds; }

        internal sealed class Ending { public object Value; }
    }

    /// <summary>One call of the game's code, which may last for several frames.</summary>
    sealed class Routine : IDisposable
    {
        public const int MostTicks = 600;

        readonly Stack<IEnumerator> stack = new Stack<IEnumerator>();
        readonly Clock clock;
        readonly int mostTicks;
        readonly double began;

        public Routine(Func<object> call, Clock clock, int mostTicks)
        {
            this.clock = clock;
            this.mostTicks = mostTicks;
            began = clock.Seconds;
            stack.Push(Run(call));
        }

        public object Result { get; private set; }
        public Exception Thrown { get; private set; }
        public bool IsOverdue { get; private set; }

        /// <summary>Runs this frame's part, and tells whether there is more. It never throws.</summary>
        public bool Advance()
        {
            try
            {
                while (stack.Count > 0)
                {
                    if (!stack.Peek().MoveNext()) stack.Pop();
                    else if (stack.Peek().Current != null) Take(stack.Peek().Current);
                    else if (clock.TicksSince(began) < mostTicks) return true;
                    else
                    {
                        IsOverdue = true;
                        throw new InvalidOperationException($"it has not ended after {mostTicks} ticks. If it needs longer, register it with Within(ticks)");
                    }
                }
            }
            catch (Exception thrown)
            {
                Thrown = thrown;
                Dispose();
            }
            return false;
        }

        /// <summary>Runs the finally blocks of a function that has not ended.</summary>
        public void Dispose()
        {
            while (stack.Count > 0)
            {
                try
                {
                    (stack.Pop() as IDisposable)?.Dispose();
                }
                catch (Exception thrown)
                {
                    Thrown = Thrown ?? thrown;
                }
            }
        }

        IEnumerator Run(Func<object> call)
        {
            object given = call();
            var task = given as Task;
            // A LINQ query is an enumerator too, but it is data.
            bool waits = task != null || given is IEnumerator && !(given is IEnumerable);
            yield return waits ? given : Wait.Result(given);
            PropertyInfo result = task?.GetType().GetProperty("Result");
            if (result != null && result.PropertyType.Name != "VoidTaskResult") Result = result.GetValue(task, null);
        }

        void Take(object yielded)
        {
            if (yielded is IEnumerator inner) stack.Push(inner);
            else if (yielded is Task task) stack.Push(Await(task));
            else if (yielded is Wait.Pause pause) stack.Push(Sleep(clock.Seconds + pause.Seconds));
            else if (yielded is Wait.Ending ending)
            {
                Result = ending.Value;
                Dispose();
            }
            else throw new InvalidOperationException($"it yielded a {yielded.GetType().Name}. Yield null, an IEnumerator, a Task, Wait.Seconds or Wait.Result");
        }

        IEnumerator Sleep(double end) => Wait.Until(() => clock.Seconds >= end);

        static IEnumerator Await(Task task)
        {
            yield return Wait.Until(() => task.IsCompleted);
            task.GetAwaiter().GetResult();
        }
    }
}
