// Rolldown's own command would list the size of each of several hundred files.
import { build } from 'rolldown';
import config from '../rolldown.config.js';

await build(config);
