using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Framestep
{
    /// <summary>A verb, a scenario or a check that the game offers.</summary>
    public sealed class Word
    {
        readonly Delegate function;
        readonly ParameterInfo[] parameters;
        object[] defaults = new object[0];

        internal Word(string name, string help, Delegate function)
        {
            Name = name;
            Help = help ?? "";
            this.function = function;
            parameters = function.Method.GetParameters();
        }

        internal string Name { get; }
        internal string Help { get; }
        internal int MostTicks { get; private set; } = Routine.MostTicks;
        internal bool GivesValue => function.Method.ReturnType != typeof(void) && function.Method.ReturnType != typeof(System.Collections.IEnumerator);

        int Required => parameters.Length - defaults.Length;

        internal string Signature =>
            string.Join(", ", parameters.Select((parameter, i) => $"{parameter.Name}{(i < Required ? "" : "?")}: {Arguments.Describe(parameter.ParameterType)}"));

        /// <summary>Makes the last parameters optional, with these values.</summary>
        public Word Defaults(params object[] values)
        {
            values = values ?? new object[] { null };
            if (values.Length > parameters.Length) throw new ArgumentException($"{Name} has more defaults than parameters");
            defaults = values;
            return this;
        }

        /// <summary>Lets it wait for that many ticks, in place of 600.</summary>
        public Word Within(int ticks)
        {
            MostTicks = ticks;
            return this;
        }

        /// <summary>Checks the arguments, and gives the call.</summary>
        internal Func<object> Bind(List<object> given)
        {
            if (given.Count < Required || given.Count > parameters.Length)
                throw new ArgumentException($"it takes ({Signature}), and was given {given.Count} argument{(given.Count == 1 ? "" : "s")}");
            var arguments = new object[parameters.Length];
            for (int i = 0; i < arguments.Length; i++)
            {
                try
                {
                    bool isLeftOut = i >= Required && (i >= given.Count || Arguments.IsUndefined(given[i]));
                    arguments[i] = isLeftOut ? defaults[i - Required] : Arguments.Read(given[i], parameters[i].ParameterType);
                }
                catch (ArgumentException misfit)
                {
                    throw new ArgumentException($"the argument {parameters[i].Name}: {misfit.Message}");
                }
            }
            return () => function.DynamicInvoke(arguments);
        }
    }

    /// <summary>Things by name, in the order registered. A name that is registered again is replaced.</summary>
    sealed class Named<T>
    {
        readonly string kind;
        readonly Dictionary<string, T> things = new Dictionary<string, T>();

        public Named(string kind) { this.kind = kind; }

        public List<string> Names { get; } = new List<string>();

        public T this[string name] => things.TryGetValue(name, out T thing) ? thing : throw new NoSuchName(kind, name, Names);

        public T Add(string name, T thing)
        {
            if (!things.ContainsKey(name)) Names.Add(name);
            return things[name] = thing;
        }
    }
}
