using System;
using System.IO;

namespace Framestep
{
    /// <summary>The framestep that has the game. It lives for as long as it keeps touching its lease, a file in the mailbox.</summary>
    sealed class Runner
    {
        static readonly TimeSpan LeaseLength = TimeSpan.FromSeconds(5);

        readonly FileInfo lease;

        public Runner(Mailbox mailbox, string session)
        {
            Session = session;
            lease = new FileInfo(mailbox.PathOf($"lease-{session}.txt"));
        }

        public string Session { get; }
        /// <summary>The number of its latest command. One that is not above this has been seen before.</summary>
        public long Accepted { get; set; }
        public long Answered { get; set; }
        public string LastAnswer { get; set; }

        public bool IsAlive()
        {
            lease.Refresh();
            return lease.Exists && DateTime.UtcNow - lease.LastWriteTimeUtc < LeaseLength;
        }

        /// <summary>Gives its own words for who it is.</summary>
        public string Name()
        {
            try
            {
                return File.ReadAllText(lease.FullName).Trim();
            }
            catch (IOException)
            {
                return "a runner that has just ended";
            }
        }

        /// <summary>Sees to it that a runner which was only stopped cannot go on as if nothing had happened.</summary>
        public void Revoke()
        {
            if (lease.Exists) File.Delete(lease.FullName);
        }
    }
}
