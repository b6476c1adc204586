import { Camera, conventions } from 'eyepoint';
import { verticesOf } from './balls.js';

const code = `@group(0) @binding(0) var<storage> numbers: array<f32>;
  fn three(i: u32) -> vec3f { return vec3f(numbers[i], numbers[i + 1], numbers[i + 2]); }
  fn column(i: u32) -> vec4f { return vec4f(three(4 * i), numbers[4 * i + 3]); }
  struct Corner { @builtin(position) position: vec4f, @location(0) color: vec3f }
  @vertex fn place(@builtin(vertex_index) i: u32) -> Corner {
    let matrix = mat4x4f(column(0), column(1), column(2), column(3));
    return Corner(matrix * vec4f(three(16 + 6 * i), 1), three(19 + 6 * i));
  }
  @fragment fn paint(corner: Corner) -> @location(0) vec4f { return vec4f(corner.color, 1); }`;

export async function start(canvas) {
  // Left-handed and Z-up, with reversed depth from 0 to 1.
  const camera = new Camera({ convention: conventions.unreal });
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const context = canvas.getContext('webgpu');
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });
  const module = device.createShaderModule({ code });
  const depthStencil = { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'greater' };
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module },
    fragment: { module, targets: [{ format }] },
    depthStencil,
  });
  const depth = device.createTexture({
    size: [canvas.width, canvas.height],
    format: depthStencil.format,
    usage: GPUTextureUsage.RENDER_ATTACHMENT,
  });

  function draw(balls) {
    const numbers = Float32Array.from([...camera.viewProjectionMatrix(), ...verticesOf(balls)]);
    const buffer = device.createBuffer({
      size: numbers.byteLength,
      usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST,
    });
    device.queue.writeBuffer(buffer, 0, numbers);
    const commands = device.createCommandEncoder();
    const pass = commands.beginRenderPass({
      colorAttachments: [
        { view: context.getCurrentTexture().createView(), loadOp: 'clear', storeOp: 'store' },
      ],
      depthStencilAttachment: {
        view: depth.createView(),
        depthClearValue: 0,
        depthLoadOp: 'clear',
        depthStoreOp: 'store',
      },
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(
      0,
      device.createBindGroup({
        layout: pipeline.getBindGroupLayout(0),
        entries: [{ binding: 0, resource: { buffer } }],
      }),
    );
    pass.draw((numbers.length - 16) / 6);
    pass.end();
    device.queue.submit([commands.finish()]);
    return device.queue.onSubmittedWorkDone();
  }
  return { camera, draw };
}
