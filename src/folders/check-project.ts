// All that can be found wrong with a camera file in its folder. The command and the viewer's page both ask here.
import { type CheckResult, checkCameras } from '../formats/analysis/check.js';
import { type Finding, findingFor, worstFirst } from '../formats/analysis/findings.js';
import { normalised } from '../formats/parsing/files.js';
import { familyOf, formatNamed } from '../formats/registry.js';
import type { Points } from '../formats/types.js';
import type { Sizes } from './image-sizes.js';
import { namesPhotographs, type Photographs } from './photographs.js';
import { checkFor, type Project, type Trainer } from './trainers.js';

export interface Evidence {
  readonly against?: Points;
  /** Those that lie where the format's tools look. */
  readonly photographs?: Photographs;
  /** Of all that were found. An empty map means that there should have been some. */
  readonly sizes?: Sizes;
}

/** COLMAP guesses nothing of a name. The loaders of a transforms.json add .png, if anything. */
function misnamed({ scene: { format, cameras } }: Project, photographs?: Photographs): Finding[] {
  const family = familyOf(formatNamed(format));
  const wrong = cameras.filter(({ name }) => {
    const [own, path] = [name, photographs?.paths.get(name) ?? name].map(normalised);
    return family === 'colmap'
      ? path !== own || name.includes('\\')
      : family === 'nerf' && ![own, `${own}.png`].includes(path);
  });
  const [name, path] = [wrong[0]?.name, photographs?.paths.get(wrong[0]?.name)].map((text) =>
    JSON.stringify(text),
  );
  return findingFor(
    wrong,
    'error',
    'photograph-names',
    `The file says ${name} where the photograph is ${path}, so its tools will not find it.`,
    { to: format },
  );
}

function unchecked({ scene: { format, cameras } }: Project, sizes?: Sizes): Finding[] {
  const unread = cameras.filter(({ name }) => sizes?.has(name) && !sizes.get(name));
  const unfound = !sizes && namesPhotographs(formatNamed(format)) ? cameras : [];
  return [
    ...findingFor(unread, 'note', 'unread-photographs', 'The size of some photographs could not be read.'),
    ...findingFor(
      unfound,
      'note',
      'no-photographs',
      'No photographs were found, so none were checked.',
      '--image-dir says where they are.',
    ).map((finding) => ({ ...finding, cameras: [] })),
  ];
}

export function checkProject(project: Project, { against, photographs, sizes }: Evidence): CheckResult {
  const result = checkCameras(project.scene, { against, photographs: sizes });
  const findings = [...result.findings, ...misnamed(project, photographs), ...unchecked(project, sizes)];
  return { ...result, findings: worstFirst(findings) };
}

/** What `checkProject` found, with what one tool's loader adds. Where both speak of one thing, the loader has the last word. */
export function withTrainer(
  result: CheckResult,
  trainer: Trainer,
  project: Project,
  photographs?: Photographs,
): CheckResult {
  const lacking = photographs ? [] : project.scene.cameras;
  const own = [
    ...findingFor(
      lacking,
      'error',
      'missing-photographs',
      'No photographs are where that tool looks.',
      'If they are elsewhere, --image-dir says where.',
    ),
    ...checkFor(trainer, project, photographs),
  ];
  const others = result.findings.filter(
    ({ code }) => code !== 'no-photographs' && !own.some((finding) => finding.code === code),
  );
  return { ...result, findings: worstFirst([...own, ...others]) };
}
