import { Module } from '@nestjs/common';
import { Libraries } from './libraries';
import { BookPresenter, Catalog, CatalogDatabase, Popularity } from './plain/catalog';
import { CatalogController } from './plain/catalog.controller';

const services = [BookPresenter, Catalog, CatalogDatabase, Libraries, Popularity];

@Module({ controllers: [CatalogController], providers: services, exports: services })
export class CatalogModule {}
