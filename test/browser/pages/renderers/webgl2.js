import { Camera, conventions } from 'eyepoint';
import { verticesOf } from './balls.js';

const SHADERS = {
  VERTEX_SHADER: `uniform mat4 view, projection; layout(location = 0) in vec3 place; layout(location = 1) in vec3 paint;
    out vec3 color; void main() { color = paint; gl_Position = projection * view * vec4(place, 1); }`,
  FRAGMENT_SHADER: 'in vec3 color; out vec4 pixel; void main() { pixel = vec4(color, 1); }',
};

export function start(canvas) {
  // Three different frames for world, node and view.
  const camera = new Camera({ convention: { ...conventions.ros, node: 'RUB' } });
  const gl = canvas.getContext('webgl2');
  const program = gl.createProgram();
  for (const [type, source] of Object.entries(SHADERS)) {
    const shader = gl.createShader(gl[type]);
    gl.shaderSource(shader, `#version 300 es\nprecision highp float; ${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.enable(gl.DEPTH_TEST);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  for (const i of [0, 1]) {
    gl.enableVertexAttribArray(i);
    gl.vertexAttribPointer(i, 3, gl.FLOAT, false, 24, 12 * i);
  }

  function draw(balls) {
    const vertices = verticesOf(balls);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
    gl.uniformMatrix4fv(gl.getUniformLocation(program, 'view'), false, camera.viewMatrix());
    gl.uniformMatrix4fv(gl.getUniformLocation(program, 'projection'), false, camera.projectionMatrix());
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.drawArrays(gl.TRIANGLES, 0, vertices.length / 6);
  }
  return { camera, draw };
}
