using System.Collections;
using UnityEngine;

namespace Framestep
{
    /// <summary>Runs an agent in a Unity game, with its unscaled time, its log and its screen.</summary>
    public sealed class FramestepBehaviour : MonoBehaviour
    {
        Agent agent;
        double unscaledSeconds;

        /// <summary>Makes an object that outlives every scene, and calls the agent after each frame's Update.</summary>
        public static FramestepBehaviour Run(Agent agent)
        {
            var owner = new GameObject("framestep") { hideFlags = HideFlags.HideAndDontSave };
            DontDestroyOnLoad(owner);
            FramestepBehaviour behaviour = owner.AddComponent<FramestepBehaviour>();
            behaviour.Connect(agent);
            return behaviour;
        }

        /// <summary>Gives where an element of a canvas is, or null while it is hidden. An overlay canvas has no camera.</summary>
        public static Box? BoundsOf(RectTransform element, Camera camera = null)
        {
            if (element == null || !element.gameObject.activeInHierarchy) return null;
            var corners = new Vector3[4];
            element.GetWorldCorners(corners);
            Vector3 bottomLeft = camera == null ? corners[0] : camera.WorldToScreenPoint(corners[0]);
            Vector3 topRight = camera == null ? corners[2] : camera.WorldToScreenPoint(corners[2]);
            return new Box(bottomLeft.x, Screen.height - topRight.y, topRight.x - bottomLeft.x, topRight.y - bottomLeft.y);
        }

        void Connect(Agent connected)
        {
            agent = connected;
            agent.LogTo(line => Debug.Log(line));
            agent.Window(() => Screen.width, () => Screen.height);
            agent.Screenshot(() => Capture());
            // Reading every property of an engine object has effects: Renderer.material makes a copy.
            agent.Show<Object>(value => value == null ? null : value.name);
            agent.Show<Color>(color => "#" + ColorUtility.ToHtmlStringRGB(color).ToLowerInvariant());
            agent.Show<Rect>(rect => new Box(rect.x, rect.y, rect.width, rect.height));
            agent.Show<Vector2Int>(cell => new { cell.x, cell.y });
            agent.Show<Vector3Int>(cell => new { cell.x, cell.y, cell.z });
            Application.logMessageReceivedThreaded += Report;
            Application.runInBackground = true; // The terminal has the focus while tests run.
        }

        void LateUpdate()
        {
            // Time.unscaledTime is a float, which after three days no longer tells one frame from the next.
            unscaledSeconds += Time.unscaledDeltaTime;
            agent?.Update(unscaledSeconds);
        }

        void OnDestroy()
        {
            Application.logMessageReceivedThreaded -= Report;
            agent?.Dispose();
        }

        void Report(string message, string stack, LogType type)
        {
            if (type == LogType.Exception) agent.Error(message, stack);
            else agent.Log(message, type == LogType.Log ? "log" : type == LogType.Warning ? "warn" : "error");
        }

        IEnumerator Capture()
        {
            Picture taken = null;
            StartCoroutine(AtEndOfFrame(() => taken = ReadScreen()));
            yield return Wait.Until(() => taken != null);
            yield return Wait.Result(taken);
        }

        static IEnumerator AtEndOfFrame(System.Action code)
        {
            yield return new WaitForEndOfFrame();
            code();
        }

        /// <summary>Unity's rows go from the bottom, and the alpha of its screen means nothing.</summary>
        static Picture ReadScreen()
        {
            int width = Screen.width, height = Screen.height;
            var texture = new Texture2D(width, height, TextureFormat.RGBA32, false);
            try
            {
                texture.ReadPixels(new Rect(0, 0, width, height), 0, 0);
                byte[] rising = texture.GetRawTextureData(), pixels = new byte[4 * width * height];
                for (int row = 0; row < height; row++) System.Buffer.BlockCopy(rising, 4 * width * (height - 1 - row), pixels, 4 * width * row, 4 * width);
                for (int alpha = 3; alpha < pixels.Length; alpha += 4) pixels[alpha] = 255;
                return Picture.FromRgba(pixels);
            }
            finally
            {
                Destroy(texture);
            }
        }
    }
}
