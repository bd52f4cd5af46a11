namespace Village
{
    /// <summary>Capitals and digits of 5 × 7 dots. Any other letter is a question mark.</summary>
    static class Font
    {
        public const int Width = 5, Height = 7;

        const string Letters = "?ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 .,:-";
        const string Digits = "0123456789abcdefghijklmnopqrstuv";

        // A digit of base 32 for each row, whose bits are its dots.
        static readonly string[] Glyphs =
        {
            "eh12404", "ehhvhhh", "uhhuhhu", "ehggghe", "uhhhhhu", "vgguggv", "vgguggg", "ehgnhhf", "hhhvhhh", "e44444e", "72222ic",
            "hikokih", "ggggggv", "hrllhhh", "hpljhhh", "ehhhhhe", "uhhuggg", "ehhhlid", "uhhukih", "fgge11u", "v444444", "hhhhhhe",
            "hhhhha4", "hhhllrh", "hha4ahh", "hha4444", "v1248gv", "ehjlphe", "4c4444e", "eh1248v", "u11e11u", "26aiv22", "vgu11he",
            "68guhhe", "v124888", "ehhehhe", "ehhf12c", "0000000", "00000cc", "0000c48", "0cc0cc0", "000e000",
        };

        public static bool HasDot(char letter, int column, int row)
        {
            string glyph = Glyphs[System.Math.Max(Letters.IndexOf(char.ToUpperInvariant(letter)), 0)];
            return (Digits.IndexOf(glyph[row]) >> (Width - 1 - column) & 1) == 1;
        }
    }
}
