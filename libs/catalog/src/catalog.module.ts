import { Module } from '@nestjs/common';
import { Libraries } from './libraries';

@Module({ providers: [Libraries], exports: [Libraries] })
export class CatalogModule {}
