import type { SampleBook } from './sample-book';

export const SPANISH_BOOKS: SampleBook[] = [
  {
    title: 'Don Quijote|de la Mancha',
    author: 'Miguel de Cervantes',
    year: 1605,
    tags: ['Aventuras', 'Sátira'],
    cover: ['windmill', 'wheat'],
    synopsis:
      'Un hidalgo lee tantos libros de caballerías que decide vivir en uno. Con un caballo flaco y un labrador por escudero sale a arreglar el mundo, que se empeña en tener molinos donde él ve gigantes.',
  },
  {
    title: 'La Regenta',
    author: 'Leopoldo Alas',
    year: 1884,
    tags: ['Realismo'],
    cover: ['arches', 'wine'],
    synopsis:
      'Ana Ozores se ahoga en un matrimonio sin amor y en una ciudad que todo lo vigila. Su confesor y el seductor del casino se la disputan, mientras Vetusta entera espera verla caer.',
  },
  {
    title: 'Trafalgar',
    author: 'Benito Pérez Galdós',
    year: 1873,
    series: ['Episodios nacionales', 1],
    tags: ['Novela histórica', 'Aventuras'],
    cover: ['ship', 'ocean'],
    synopsis:
      'Gabriel, un huérfano gaditano, embarca con su anciano amo en el mayor navío de la escuadra. Entre el humo de la derrota descubre qué significa la palabra patria y cuánto cuesta.',
  },
  {
    title: 'La corte de|Carlos IV',
    author: 'Benito Pérez Galdós',
    year: 1873,
    series: ['Episodios nacionales', 2],
    tags: ['Novela histórica'],
    cover: ['chessboard', 'wine'],
    synopsis:
      'Ya en Madrid, Gabriel sirve a una actriz y sueña con medrar. Entre los teatros y El Escorial se ve envuelto en las intrigas del príncipe contra Godoy, y tiene que elegir entre la ambición y la honra.',
  },
  {
    title: 'Los pazos|de Ulloa',
    author: 'Emilia Pardo Bazán',
    year: 1886,
    tags: ['Realismo'],
    cover: ['castle', 'sage'],
    synopsis:
      'Un capellán tímido llega a un caserón gallego donde manda el mayordomo y el marqués solo caza. Quiere poner orden con una buena boda, y sin saberlo condena a la novia.',
  },
  {
    title: 'Niebla',
    author: 'Miguel de Unamuno',
    year: 1914,
    tags: ['Filosofía'],
    cover: ['city', 'sky'],
    synopsis:
      'Augusto Pérez sigue por la calle a una desconocida y cree haber encontrado un motivo para vivir. Burlado, viaja a Salamanca para discutir su suerte con el escritor que lo ha inventado.',
  },
  {
    title: 'Rimas y|leyendas',
    author: 'Gustavo Adolfo Bécquer',
    year: 1871,
    tags: ['Poesía', 'Romanticismo'],
    cover: ['arches', 'night'],
    synopsis:
      'Poemas breves que van del primer deslumbramiento al olvido, junto a relatos de ánimas, órganos que suenan solos y ojos verdes en el fondo de una fuente. En todos, alguien persigue lo que no se deja alcanzar.',
  },
  {
    title: 'Martín|Fierro',
    author: 'José Hernández',
    year: 1872,
    tags: ['Poesía'],
    cover: ['moor', 'ember'],
    synopsis:
      'Un gaucho toma la guitarra para contar cómo lo llevaron por la fuerza a la frontera. Al volver no encuentra rancho ni familia, y la injusticia lo convierte en fugitivo.',
  },
  {
    title: 'Cuentos de|la selva',
    author: 'Horacio Quiroga',
    year: 1918,
    tags: ['Cuentos', 'Infantil'],
    cover: ['flower', 'sage'],
    synopsis:
      'Una tortuga carga con un cazador enfermo, los flamencos pagan caro un baile y los yacarés declaran la guerra a un buque. Ocho historias de Misiones en las que los animales tienen la palabra.',
  },
];
