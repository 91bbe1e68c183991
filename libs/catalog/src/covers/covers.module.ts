import { Module } from '@nestjs/common';
import { CatalogModule } from '../catalog.module';
import { Covers } from './covers';

@Module({ imports: [CatalogModule], providers: [Covers], exports: [Covers] })
export class CoversModule {}
