using System;
using System.Collections.Generic;

namespace Village
{
    public struct Rect
    {
        public readonly int X, Y, Width, Height;

        public Rect(int x, int y, int width, int height)
        {
            X = x;
            Y = y;
            Width = width;
            Height = height;
        }

        public bool Contains(double x, double y) => x >= X && y >= Y && x <= X + Width && y <= Y + Height;
        public bool Contains(Rect other) => Contains(other.X, other.Y) && Contains(other.X + other.Width, other.Y + other.Height);
        public Rect Grown(int margin) => new Rect(X - margin, Y - margin, Width + 2 * margin, Height + 2 * margin);
    }

    public sealed class Label
    {
        public string Text;
        public Rect Bounds;
    }

    /// <summary>One frame's pixels, and the texts among them.</summary>
    public sealed class Canvas
    {
        readonly int width, height;

        public Canvas(int width, int height)
        {
            this.width = width;
            this.height = height;
            Pixels = new byte[4 * width * height];
        }

        /// <summary>RGBA, in rows from the top.</summary>
        public byte[] Pixels { get; }
        public List<Label> Labels { get; } = new List<Label>();

        public static int WidthOf(string text, int size) => Math.Max(text.Length * (Font.Width + 1) - 1, 0) * size;

        public void Fill(Rect area, int rgb)
        {
            int left = Math.Max(area.X, 0), right = Math.Min(area.X + area.Width, width);
            int top = Math.Max(area.Y, 0), bottom = Math.Min(area.Y + area.Height, height);
            if (left >= right || top >= bottom) return;
            int first = 4 * (top * width + left), length = 4 * (right - left);
            for (int at = first; at < first + length; at += 4)
            {
                Pixels[at] = (byte)(rgb >> 16);
                Pixels[at + 1] = (byte)(rgb >> 8);
                Pixels[at + 2] = (byte)rgb;
                Pixels[at + 3] = 255;
            }
            for (int row = 1; row < bottom - top; row++) Buffer.BlockCopy(Pixels, first, Pixels, first + 4 * width * row, length);
        }

        /// <summary>Writes from a top left corner, with dots of that size.</summary>
        public void Text(string text, int x, int y, int rgb, int size = 2)
        {
            Labels.Add(new Label { Text = text, Bounds = new Rect(x, y, WidthOf(text, size), Font.Height * size) });
            for (int i = 0; i < text.Length; i++)
            {
                for (int row = 0; row < Font.Height; row++)
                {
                    for (int column = 0; column < Font.Width; column++)
                    {
                        if (Font.HasDot(text[i], column, row)) Fill(new Rect(x + (i * (Font.Width + 1) + column) * size, y + row * size, size, size), rgb);
                    }
                }
            }
        }
    }
}
