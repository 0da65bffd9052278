export default {
  'push.about':
    'Oyun bağlı olanda bu cihaz növbəniz çatanda, kimsə içəri buraxılmağını gözləyəndə və dərnəyinizdə masa açılanda sizə xəbər verə bilər.',
  'push.is_on': 'Bu cihazda bildirişlər açıqdır.',
  'push.is_off': 'Bu cihazda bildirişlər bağlıdır.',
  'push.turn_on': 'Bildirişləri aç',
  'push.turn_off': 'Bildirişləri bağla',
  'push.failed':
    'Bu brauzer bildirişləri qura bilmədi. Yenidən cəhd edin və ya Chrome, Edge, Firefox, yaxud Safari işlədin.',
  'push.install': 'Oyunu ana ekranda saxlamaq üçün brauzerin menyusunda “Ana ekrana əlavə et” və ya “Quraşdır” seçin.',
  'push.cannot.server': 'Bu serverin sahibi bildirişləri bağlayıb.',
  'push.cannot.insecure': 'Bildirişlər üçün https ilə başlayan ünvan lazımdır. Serverin sahibindən bunu xahiş edin.',
  'push.cannot.home_screen':
    'iPhone və ya iPad-də əvvəlcə Safari-də “Paylaş”, sonra “Ana ekrana əlavə et” düyməsinə toxunun. Pegs-i ana ekrandan açın və bildirişləri orada açın. iOS 16.4 və ya daha yenisi lazımdır.',
  'push.cannot.old_ios': 'Bildirişlər üçün iOS 16.4 və ya daha yenisi lazımdır. Mümkünsə, cihazı Ayarlarda yeniləyin.',
  'push.cannot.browser': 'Bu brauzerdə bildirişlər yoxdur. Oyunu Chrome, Edge, Firefox və ya Safari-də açın.',
  'push.cannot.blocked':
    'Oyunun bildirişləri bloklanıb. Brauzerin və ya cihazın ayarlarında onlara icazə verin, sonra bura qayıdın.',
  'push.your_turn': '{name}, növbə sizindir',
  'push.nudged': '{name} xatırlatma aldı.',
  'push.not_nudged': '{name} bildiriş almır. Zəng edin və ya mesaj yazın.',
};
