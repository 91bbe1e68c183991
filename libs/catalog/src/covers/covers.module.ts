import { Module } from '@nestjs/common';
import { CatalogModule } from '../catalog.module';
import { Covers } from './covers';
import { CoversController } from './covers.controller';

@Module({ imports: [CatalogModule], controllers: [CoversController], providers: [Covers], exports: [Covers] })
export class CoversModule {}
