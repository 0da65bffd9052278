import { writeFileSync } from 'node:fs';
import { generateTypes, TYPES_FILE } from './types.js';

writeFileSync(TYPES_FILE, await generateTypes());
