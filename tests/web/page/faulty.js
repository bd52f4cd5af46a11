window.explode = () => {
  throw new RangeError("boom");
};
window.connect = () => new RTCPeerConnection();
