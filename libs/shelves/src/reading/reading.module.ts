import { CatalogModule } from '@anaquel/catalog';
import { Module } from '@nestjs/common';
import { ExportsController } from '../exports/exports.controller';
import { ReadingExports } from '../exports/reading-exports';
import { BookMarks } from '../marks/book-marks';
import { MarksController } from '../marks/marks.controller';
import { ReadingController } from './reading.controller';
import { Readings } from './readings';

const services = [BookMarks, ReadingExports, Readings];

/** Needs a global provider of `Sender`. */
@Module({
  imports: [CatalogModule],
  controllers: [ExportsController, MarksController, ReadingController],
  providers: services,
  exports: services,
})
export class ReadingModule {}
