// A stand-in for a photograph: a chessboard, drawn by OpenCV's formula and not by Eyepoint. A square is one unit.
const [cos, sin] = [Math.cos, Math.sin];
const [tilt, turn] = [-0.9, 0.5];

/** As `calibrateCamera` and `solvePnP` give them: a point X is seen at K (R X + t). */
export const calibration = { fx: 800, fy: 800, cx: 460, cy: 320, width: 960, height: 600 };
export const R = [
  [cos(turn), -sin(turn), 0],
  [cos(tilt) * sin(turn), cos(tilt) * cos(turn), -sin(tilt)],
  [sin(tilt) * sin(turn), sin(tilt) * cos(turn), cos(tilt)],
];
export const t = [-1.8, -2.6, 14];

function pixelOf(x, y) {
  const [right, down, forward] = R.map((row, i) => row[0] * x + row[1] * y + t[i]);
  const { fx, fy, cx, cy } = calibration;
  // A canvas has its first pixel's centre at 0.5, and OpenCV at 0.
  return [(fx * right) / forward + cx + 0.5, (fy * down) / forward + cy + 0.5];
}

export function drawPhotograph(canvas) {
  const context = canvas.getContext('2d');
  context.fillStyle = '#8c8478';
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (let x = 0; x < 8; x++) {
    for (let y = 0; y < 6; y++) {
      context.fillStyle = (x + y) % 2 ? '#eee' : '#222';
      context.beginPath();
      for (const corner of [pixelOf(x, y), pixelOf(x + 1, y), pixelOf(x + 1, y + 1), pixelOf(x, y + 1)])
        context.lineTo(...corner);
      context.fill();
    }
  }
}
