using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Framestep
{
    /// <summary>Words an exception for a test.</summary>
    static class Failure
    {
        public static Exception Cause(Exception thrown)
        {
            while ((thrown is TargetInvocationException || thrown is AggregateException) && thrown.InnerException != null) thrown = thrown.InnerException;
            return thrown;
        }

        /// <summary>An exception that code throws to refuse something is its message alone. Any other has its type and place too.</summary>
        public static string Explain(Exception thrown)
        {
            Exception cause = Cause(thrown);
            Type type = cause.GetType();
            bool isRefusal = type == typeof(Exception) || type == typeof(InvalidOperationException) || type == typeof(ArgumentException) || cause is NoSuchName;
            if (isRefusal && cause.Message != "") return cause.Message;
            string place = Place(cause);
            return $"{type.Name}: {cause.Message}" + (place == "" ? "" : $" (at {place})");
        }

        /// <summary>Gives file:line, or "" if the game runs without debug symbols.</summary>
        public static string Place(Exception thrown)
        {
            StackFrame frame = new StackTrace(thrown, true).GetFrames()?.FirstOrDefault(candidate => candidate.GetFileLineNumber() > 0);
            return frame == null ? "" : $"{Path.GetFileName(frame.GetFileName())}:{frame.GetFileLineNumber()}";
        }
    }

    /// <summary>A name that the game lacks. From those that it has, framestep suggests one.</summary>
    sealed class NoSuchName : Exception
    {
        public NoSuchName(string kind, string wrong, IEnumerable<string> names) : base($"the game has no such {kind}.")
        {
            Wrong = wrong;
            Names = names.ToArray();
        }

        public string Wrong { get; }
        public string[] Names { get; }
    }
}
