using System.Collections.Generic;
using System.Linq;
using Village;

namespace Spectator
{
    /// <summary>Notices species that are new to the world, and keeps them until the director has shown them.</summary>
    public sealed class Discovery
    {
        HashSet<Species> known;

        public List<Species> Pending { get; } = new List<Species>();
        public List<Species> Presented { get; } = new List<Species>();

        /// <summary>Those of the first scan are not new.</summary>
        public void Scan(World world)
        {
            known = known ?? new HashSet<Species>(world.Units.Select(unit => unit.Species));
            foreach (Unit unit in world.Units)
            {
                if (known.Add(unit.Species)) Pending.Add(unit.Species);
            }
        }

        /// <summary>Gives a living unit of the species that has waited longest, and counts that as presented; or null.</summary>
        public Unit Present(World world)
        {
            Unit unit = Pending.SelectMany(species => world.Units.Where(other => other.Species == species)).FirstOrDefault();
            if (unit == null) return null;
            Pending.Remove(unit.Species);
            Presented.Add(unit.Species);
            return unit;
        }
    }
}
