using System;

namespace Framestep
{
    /// <summary>A rectangle from its top left corner, in design units.</summary>
    public struct Box
    {
        public double X, Y, Width, Height;

        public Box(double x, double y, double width, double height)
        {
            X = x;
            Y = y;
            Width = width;
            Height = height;
        }
    }

    /// <summary>A string on screen.</summary>
    public struct ScreenText
    {
        public string Text;
        public Box Bounds;

        public ScreenText(string text, Box bounds)
        {
            Text = text;
            Bounds = bounds;
        }
    }

    /// <summary>What a check has found. A check may also give a bool, or a string: null to pass, else the reason why not.</summary>
    public struct Outcome
    {
        public bool Passed;
        public string Reason;

        public Outcome(bool passed, string reason)
        {
            Passed = passed;
            Reason = reason ?? "";
        }

        public static implicit operator Outcome(bool passed) => new Outcome(passed, "");
    }

    /// <summary>The whole window, in device pixels.</summary>
    public sealed class Picture
    {
        Picture(string format, byte[] bytes)
        {
            Format = format;
            Bytes = bytes;
        }

        internal string Format { get; }
        internal byte[] Bytes { get; }

        /// <summary>Takes four bytes a pixel, in rows from the top, not premultiplied.</summary>
        public static Picture FromRgba(byte[] pixels) => new Picture("rgba", pixels);

        /// <summary>Takes a PNG file.</summary>
        public static Picture FromPng(byte[] file) => new Picture("png", file);
    }

    /// <summary>The kinds of input that a game takes.</summary>
    [Flags]
    public enum Devices { Keyboard = 1, Mouse = 2, Touch = 4, Gamepad = 8 }

    /// <summary>What a player does. docs/protocol.md says which fields each kind has.</summary>
    public enum InputKind { Key, Text, Button, Move, MoveBy, Wheel, Touch, Pad, PadAxis }

    /// <summary>One thing that a player does. Positions are in design units.</summary>
    public struct PlayerInput
    {
        public InputKind Kind;
        /// <summary>As in KeyboardEvent.code, or MouseLeft…, PadA…, LeftX…; for Text, the text.</summary>
        public string Code;
        public bool Down;
        /// <summary>That of a finger.</summary>
        public int Id;
        public double X, Y;
    }

    /// <summary>The options with which a test has opened the game. A size that it has not asked for is 0.</summary>
    public struct Settings
    {
        public long Seed;
        /// <summary>In device pixels.</summary>
        public int Width, Height;
    }
}
