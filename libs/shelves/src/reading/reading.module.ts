import { CatalogModule } from '@anaquel/catalog';
import { Module } from '@nestjs/common';
import { BookMarks } from '../marks/book-marks';
import { MarksController } from '../marks/marks.controller';
import { ReadingController } from './reading.controller';
import { Readings } from './readings';

const services = [BookMarks, Readings];

@Module({
  imports: [CatalogModule],
  controllers: [MarksController, ReadingController],
  providers: services,
  exports: services,
})
export class ReadingModule {}
