import { answerRequests } from '@anaquel/platform';
import { readBook } from '../formats';

answerRequests(({ folder, name }: { folder: string; name: string }) => readBook(folder, { files: [name] }));
