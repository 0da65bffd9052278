export default {
  'tv.title': 'TV',
  'tv.live': 'Canlı oyun',
  'tv.exhibition': 'Botların nümayiş oyunu',
  'tv.exhibition.about': 'İnsanların oyunu başlayan kimi burada göstəriləcək.',
  'tv.progress': 'yolun {percent}%-i',
  'tv.pause': 'Dayandır',
  'tv.resume': 'Davam et',
};
